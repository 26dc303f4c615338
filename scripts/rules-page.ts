import { BLIND, type Figures } from '../calibration/rules/figures';
import MEASURED from '../calibration/rules/figures.json';
import { precisionCell, precisionSentence } from '../calibration/rules/statement';
import { RULES } from '../rules';
import { defaultLevel, renderRule } from '../src/reporters/rule-page';

const INTRODUCTION = `# Rules

\`npm run docs\` generates this page from the rule files. \`ctxtare --explain RULE\` prints one entry.

The findings of an **enforced** rule follow from the files alone. Those of a **heuristic** rule rest on a reading of prose:
their tokens are shown as unverified and never count as waste. The default is a rule's usual severity; a finding whose
consequence is smaller, or that may well be meant, is information. [The config](docs/config.md) changes severities and
suppresses findings.

**Precision** is the share of a rule's findings that are right, with the number right and the size of the sample.
**Fitted** is today's rule on 42 public repositories that the rules were fitted to, so it flatters. **Blind** is the rule as
it was before that fitting, on 21 of them that it had not seen: the only measurement on unseen repositories. A rule that
had no finding, or did not yet exist, is not measured. The findings are model-labelled and most samples are small;
[the overall figures, the method and its limits](docs/precision.md) have their own page.`;

export function rulesPage(figures: Figures = MEASURED): string {
  const rows = RULES.map(
    (rule) =>
      `| [${rule.name}](#${rule.name.replace('/', '')}) | ${defaultLevel(rule)} | ${rule.evidence} | ${precisionCell(rule.name, figures.precision.whole)} | ${precisionCell(rule.name, BLIND.precision)} | ${rule.summary} |`,
  );
  const overview = [
    '| Rule | Default | Evidence | Precision, fitted | Precision, blind | Finds |',
    '|---|---|---|---|---|---|',
    ...rows,
  ].join('\n');
  return `${[INTRODUCTION, overview, ...RULES.map((rule) => renderRule(rule, precisionSentence(rule.name, figures)))].join('\n\n')}\n`;
}
