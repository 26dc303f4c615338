import { RULES } from '../rules';
import { defaultLevel, renderRule } from '../src/reporters/rule-page';

const INTRODUCTION = `# Rules

\`npm run docs\` generates this page from the rule files. \`ctxtare --explain RULE\` prints one entry.

The findings of an **enforced** rule follow from the files alone. Those of a **heuristic** rule rest on a reading of prose:
their tokens are shown as unverified and never count as waste. The default is a rule's usual severity; a finding whose
consequence is smaller, or that may well be meant, is information. [The config](docs/config.md) changes severities and
suppresses findings.`;

export function rulesPage(): string {
  const rows = RULES.map(
    (rule) =>
      `| [${rule.name}](#${rule.name.replace('/', '')}) | ${defaultLevel(rule)} | ${rule.evidence} | ${rule.summary} |`,
  );
  const overview = ['| Rule | Default | Evidence | Finds |', '|---|---|---|---|', ...rows].join('\n');
  return `${[INTRODUCTION, overview, ...RULES.map((rule) => renderRule(rule))].join('\n\n')}\n`;
}
