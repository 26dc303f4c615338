import { toRules } from './detector';
import { blob } from './redundant/blob';
import { boilerplate } from './redundant/boilerplate';
import { fileTour } from './redundant/file-tour';
import { frontPage } from './redundant/front-page';
import { genericAdvice } from './redundant/generic-advice';
import { lintRule } from './redundant/lint-rule';
import { nearRepeat } from './redundant/near-repeat';
import { repeat } from './redundant/repeat';
import { roster } from './redundant/roster';
import { stack } from './redundant/stack';
import { statusLog } from './redundant/status-log';
import { styleRule } from './redundant/style-rule';
import { tree } from './redundant/tree';
import { example } from './scope/example';
import { fileType } from './scope/file-type';
import { folder } from './scope/folder';
import { otherAgent } from './scope/other-agent';
import { procedure } from './scope/procedure';
import { reference } from './scope/reference';

/** The detectors of all families, in the order in which they get to claim text. */
export const claimingRules = toRules({
  deletions: [boilerplate, tree, stack, styleRule, repeat],
  moves: [otherAgent, statusLog, procedure, folder, fileType, blob, reference, fileTour, example],
  advice: [genericAdvice, frontPage, lintRule, roster, nearRepeat],
});
