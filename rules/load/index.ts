import type { Rule } from '../rule';
import { alwaysLoaded } from './always-loaded';
import { brokenImport } from './broken-import';
import { brokenLink } from './broken-link';
import { cut } from './cut';
import { descriptionCut } from './description-cut';
import { descriptionLost } from './description-lost';
import { encoding } from './encoding';
import { garbledMention } from './garbled-mention';
import { ignoredImport } from './ignored-import';
import { ignoredSetting } from './ignored-setting';
import { invalidValue } from './invalid-value';
import { linkAsText } from './link-as-text';
import { listingOverBudget } from './listing-budget';
import { misplaced } from './misplaced';
import { missingScript } from './missing-script';
import { nearLimit } from './near-limit';
import { noLongerReached } from './no-longer-reached';
import { rejected } from './rejected';
import { rejectedConfig } from './rejected-config';
import { sentTwice } from './sent-twice';
import { shadowed } from './shadowed';
import { textAsFrontMatter } from './text-as-front-matter';
import { unexpandedImport } from './unexpanded-import';

export const loadRules: Rule[] = [
  cut,
  nearLimit,
  shadowed,
  misplaced,
  brokenLink,
  linkAsText,
  encoding,
  brokenImport,
  ignoredImport,
  unexpandedImport,
  garbledMention,
  rejected,
  rejectedConfig,
  ignoredSetting,
  invalidValue,
  missingScript,
  descriptionLost,
  descriptionCut,
  listingOverBudget,
  textAsFrontMatter,
  alwaysLoaded,
  sentTwice,
  noLongerReached,
];
