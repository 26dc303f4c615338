import { toRules } from './detector';
import { blob } from './redundant/blob';
import { boilerplate } from './redundant/boilerplate';
import { fileTour } from './redundant/file-tour';
import { frontPage } from './redundant/front-page';
import { genericAdvice } from './redundant/generic-advice';
import { lintRule } from './redundant/lint-rule';
import { nearRepeat } from './redundant/near-repeat';
import { readme } from './redundant/readme';
import { repeat } from './redundant/repeat';
import { roster } from './redundant/roster';
import { stack } from './redundant/stack';
import { stackNotes } from './redundant/stack-notes';
import { statusLog } from './redundant/status-log';
import { styleRule } from './redundant/style-rule';
import { tourRows } from './redundant/tour-rows';
import { tree } from './redundant/tree';
import { example } from './scope/example';
import { fileType } from './scope/file-type';
import { folder } from './scope/folder';
import { lookup } from './scope/lookup';
import { otherAgent } from './scope/other-agent';
import { procedure } from './scope/procedure';
import { recipe } from './scope/recipe';
import { reference } from './scope/reference';
import { topic } from './scope/topic';

/** The detectors of all families, in the order in which they get to claim text. */
export const claimingRules = toRules({
  deletions: [boilerplate, tree, stack, styleRule, repeat],
  moves: [
    otherAgent,
    statusLog,
    procedure,
    recipe,
    stackNotes,
    folder,
    fileType,
    blob,
    reference,
    fileTour,
    topic,
    example,
    lookup,
  ],
  advice: [genericAdvice, frontPage, lintRule, roster, tourRows, readme, nearRepeat],
});
