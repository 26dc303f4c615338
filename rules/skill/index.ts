import type { Rule } from '../rule';
import { description } from './description';
import { duplicateName } from './duplicate-name';
import { frontMatter } from './front-matter';
import { invalidField } from './invalid-field';
import { invalidName } from './invalid-name';
import { longBody } from './long-body';
import { missingFile } from './missing-file';
import { nameMismatch } from './name-mismatch';
import { noTrigger } from './no-trigger';
import { triggerOverlap } from './trigger-overlap';
import { unknownKey } from './unknown-key';

export const skillRules: Rule[] = [
  frontMatter,
  invalidName,
  nameMismatch,
  description,
  invalidField,
  unknownKey,
  longBody,
  missingFile,
  noTrigger,
  duplicateName,
  triggerOverlap,
];
