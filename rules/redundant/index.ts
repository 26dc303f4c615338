import type { Rule } from '../rule';
import { surveyRules } from './survey/order';

export const redundantRules: Rule[] = surveyRules('redundant');
