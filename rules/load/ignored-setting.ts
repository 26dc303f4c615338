import { withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const ignoredSetting: Rule = {
  name: 'load/ignored-setting',
  summary: 'A key, hook or server that the agent passes over',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.geminiContext,
  why: 'Agents pass over a key that has been renamed, or a value of the wrong type, without a message.',
  limits:
    'An unknown key is reported only if it is a near miss of a known one, or a common mistake. Another release of the agent may honour it.',
  examples: () => [
    {
      bad: { 'AGENTS.md': 'Use tabs.\n', '.gemini/settings.json': '{\n  "contextFileName": "AGENTS.md"\n}\n' },
      at: '.gemini/settings.json:2',
      good: { 'AGENTS.md': 'Use tabs.\n', '.gemini/settings.json': '{ "context": { "fileName": "AGENTS.md" } }\n' },
    },
    {
      bad: { '.cursor/rules/style.mdc': withFrontMatter('alwaysApply: "true"') },
      at: '.cursor/rules/style.mdc:2',
      good: { '.cursor/rules/style.mdc': withFrontMatter('alwaysApply: true') },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'setting-ignored', ({ cause }, agents) => `${does(agents, 'ignore')} this setting: ${cause}`),
};
