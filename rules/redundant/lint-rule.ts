import { type Tool, toolsOf } from '../../src/project/tools';
import { runsToDelete } from '../../src/prose/claims';
import { type Passage, titleOf } from '../../src/prose/passage';
import { WARNING_TITLE, wordsBeyond } from '../../src/prose/wording';
import { listOf } from '../../src/text/words';
import type { Variant } from '../detector';

const LONGEST = 160;
const HINT = /except|import|default|`(?:any|var)`|console\./;
/** Topic and wording of what a linter rejects. */
const BANS: [topic: string, wording: RegExp][] = [
  ['bareExcept', /bare except/],
  ['starImports', /(?:wildcard|star) imports?|import \*/],
  ['builtinGenerics', /typing import (?:list|dict)/],
  ['mutableDefaults', /mutable defaults?/],
  ['any', /\bany\b/],
  ['var', /\bvar\b/],
  ['console', /console\.log/],
];
const TYPE_IMPORTS = /^(?:always )?use import type for type/;
const WORDS = `never do don t not no avoid use using always instead specific exception type catch clause argument parameter value only import
  explicit statement prefer unknown const let builtin built hint list dict will reject enforce error lint linter eslint oxlint biome ruff`;

/** The topic of a line that bans one construct and says nothing else. */
function topicOf(passage: Passage): string | undefined {
  if (!passage.isProse || passage.size > LONGEST || !passage.has(HINT)) return undefined;
  const text = passage.text.toLowerCase().replace(/`|\*\*/g, '');
  const [topic, wording] = TYPE_IMPORTS.test(text)
    ? ['typeImports', TYPE_IMPORTS]
    : (BANS.find(([, ban]) => ban.test(text)) ?? []);
  if (!wording || wordsBeyond(text.replace(wording, ' '), WORDS).length > 0) return undefined;
  const isBan = /\b(?:never|not?|don['’]t|avoid)\b/.test(text) || WARNING_TITLE.test(titleOf(passage.section));
  return topic === 'typeImports' || isBan || passage.group.lead?.forbids ? topic : undefined;
}

function configsBehind(passage: Passage, tools: () => Tool[]): string[] {
  const topic = topicOf(passage);
  return topic === undefined
    ? []
    : tools().flatMap(({ config, settings }) => (settings[topic] === 'yes' ? config : []));
}

const RULE = '- No bare `except`: catch specific exceptions\n';

export const lintRule: Variant = {
  formerRule: 'redundant/lint-rule',
  evidence: 'heuristic',
  example: () => ({
    bad: { 'ruff.toml': 'line-length = 100\n', 'CLAUDE.md': RULE },
    at: 'CLAUDE.md:1',
    good: { 'ruff.toml': '[lint]\nignore = ["E722"]\n', 'CLAUDE.md': RULE },
  }),
  *find(page, { workspace }) {
    if (!page.isInRepository) return;
    const tools = () => toolsOf(workspace, page.folder);
    for (const group of page.groups) {
      const isChecked = (passage: Passage) => configsBehind(passage, tools).length > 0;
      // In a list of bans each item stands alone, so one can go as long as others are left.
      const runs = group.lead?.forbids
        ? page
            .freeIn(group)
            .filter(isChecked)
            .slice(0, page.freeIn(group).length - 1)
            .map((passage) => [passage])
        : runsToDelete(page, group, isChecked);
      for (const passages of runs) {
        yield {
          passages,
          message: `This restates a check that is on in ${listOf([...new Set(passages.flatMap((one) => configsBehind(one, tools)))])}`,
          help: 'Delete it, and keep the command that runs the linter.',
          proposal: { action: 'delete', type: 'statement' },
        };
      }
    }
  },
};
