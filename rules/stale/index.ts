import type { Rule } from '../rule';
import { staleCommand } from './command';
import { staleGlob } from './glob';
import { stalePath } from './path';
import { staleReference } from './reference';

export const staleRules: Rule[] = [stalePath, staleCommand, staleReference, staleGlob];
