import type { Rule } from '../../rule';
import { example } from '../../scope/example';
import { fileType } from '../../scope/file-type';
import { folder } from '../../scope/folder';
import { lookup } from '../../scope/lookup';
import { otherAgent } from '../../scope/other-agent';
import { procedure } from '../../scope/procedure';
import { recipe } from '../../scope/recipe';
import { reference } from '../../scope/reference';
import { topic } from '../../scope/topic';
import { blob } from '../blob';
import { boilerplate } from '../boilerplate';
import { fileTour } from '../file-tour';
import { frontPage } from '../front-page';
import { genericAdvice } from '../generic-advice';
import { lintRule } from '../lint-rule';
import { nearRepeat } from '../near-repeat';
import { readme } from '../readme';
import { repeat } from '../repeat';
import { roster } from '../roster';
import { stack } from '../stack';
import { stackNotes } from '../stack-notes';
import { statusLog } from '../status-log';
import { styleRule } from '../style-rule';
import { tourRows } from '../tour-rows';
import { tree } from '../tree';
import { toRules } from './run';

const rules = toRules({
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

export function surveyRules(family: 'redundant' | 'scope'): Rule[] {
  return rules.filter(({ name }) => name.startsWith(`${family}/`));
}
