import type { Rule } from '../rule';
import { staleCommand } from './command';
import { staleGlob } from './glob';
import { staleLine } from './line';
import { staleName } from './name';
import { stalePath } from './path';
import { stalePattern } from './pattern';
import { staleReference } from './reference';
import { staleVersion } from './version';

export const staleRules: Rule[] = [
  stalePath,
  staleCommand,
  staleReference,
  staleGlob,
  stalePattern,
  staleName,
  staleVersion,
  staleLine,
];
