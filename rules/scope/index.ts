import { surveyRules } from '../redundant/survey/order';
import type { Rule } from '../rule';
import { hiddenRead } from './hidden-read';

export const scopeRules: Rule[] = [...surveyRules('scope'), hiddenRead];
