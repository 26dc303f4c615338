import type { Rule } from '../rule';
import { driftedCopies } from './drifted-copies';
import { droppedSkills } from './dropped-skills';
import { manualSkills } from './manual-skills';
import { noInstructions } from './no-instructions';
import { unseenInstructions } from './unseen-instructions';
import { unseenSkills } from './unseen-skills';

export const agentsRules: Rule[] = [
  noInstructions,
  unseenInstructions,
  driftedCopies,
  droppedSkills,
  unseenSkills,
  manualSkills,
];
