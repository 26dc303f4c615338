import { join } from 'node:path';
import { precisionOf } from '../calibration/rules/figures';
import { readLabels } from '../calibration/rules/labels';
import { RULES } from '../rules';
import { defaultLevel, renderRule } from '../src/reporters/rule-page';

const INTRODUCTION = `# Rules

\`npm run docs\` generates this page from the rule files. \`ctxtare --explain RULE\` prints one entry.

An **error** rests on a recording that an agent drops, cuts or refuses something, or, with \`--registry\`, on a breach for which
the reference validator refuses a skill. A **warning** rests on proof, from a recording, the tree, a manifest or history. A
**note** (\`info\`) is a true fact whose worth depends on what you intend, and never fails a run. The findings of an **enforced**
rule follow from the repository. Those of a **heuristic** rule are a reading of prose, and are always notes. The default is a
rule's highest usual level. [The config](docs/config.md) changes levels and suppresses findings.

**Right** is the share of a rule's sampled findings that were right on repositories that the rules had not seen. They are
model-labelled, and most samples are small. [The overall figures and the method](docs/precision.md) have their own page.`;

export function rulesPage(labels = readLabels(join(__dirname, '../calibration/rules/labels.tsv'))): string {
  const rows = RULES.map(
    (rule) =>
      `| [${rule.name}](#${rule.name.replace('/', '')}) | ${defaultLevel(rule)} | ${rule.evidence} | ${precisionOf(rule, labels)} | ${rule.summary} |`,
  );
  const overview = ['| Rule | Default | Evidence | Right | Finds |', '|---|---|---|---|---|', ...rows].join('\n');
  return `${[INTRODUCTION, overview, ...RULES.map((rule) => renderRule(rule))].join('\n\n')}\n`;
}
