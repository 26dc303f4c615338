import type { Rule } from '../rule';
import { missingPath } from './missing-path';
import { unreadPart } from './unread-part';

export const pluginRules: Rule[] = [missingPath, unreadPart];
