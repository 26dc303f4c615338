import type { Rule } from '../rule';
import { credential } from './credential';

export const secretRules: Rule[] = [credential];
