import type { Rule } from '../rule';
import { hardcoded } from './hardcoded';

export const factsRules: Rule[] = [hardcoded];
