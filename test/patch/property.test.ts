import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf, wording } from '../../calibration/patches/lines';
import { SOUND_SKILL } from '../../rules/example-files';
import { parseMarkdown } from '../../src/markdown/document';
import { chosen, patched, steps, useObedientRules } from './support';

const RUNS = { seed: 20_251, numRuns: Number(process.env.CTXTARE_PROPERTY_RUNS ?? 20) };
const PATIENCE = 30_000 * RUNS.numRuns;

// `§` becomes a number of its own, so that each such line can be followed. KEEP marks what no patch may delete.
const BLOCKS = [
  'KEEP § Prices are stored in cents.\n',
  '- KEEP § Tenants never share a cache.\n- DROP §\n- Write clean, readable code.\n',
  '- DROP §\n  - KEEP § child\n',
  'Layout:\n\n```\nshop/ DROP\n├── api/ DROP\n│   └── main.go DROP\n└── db/ DROP\n```\n',
  '```sh\nmake seed # KEEP §\n```\n',
  '| Term | Meaning |\n|---|---|\n| DROP § | a |\n| KEEP § | b |\n',
  'KEEP § See [the handler](api/main.go) and [the top](#shop).\n',
  'DROP §\n',
  '---\n',
  '- TWIN Name every constraint in a migration file.\n',
  steps('KEEP § in `api/main.go`'),
  steps('KEEP §'),
];
const TITLES = ['Api layer', 'Sql', 'Release process', 'Glossary', 'Log of changes', 'Roadmap', 'Style', 'Api 規則'];

const section = fc.record({
  level: fc.constantFrom('##', '##', '###'),
  title: fc.constantFrom(...TITLES),
  blocks: fc.array(fc.constantFrom(...BLOCKS), { minLength: 1, maxLength: 4 }),
});
const document = fc.record({
  sections: fc.array(section, { minLength: 1, maxLength: 6 }),
  lineBreak: fc.constantFrom('\n', '\r\n'),
  start: fc.constantFrom([], [], [0xef, 0xbb, 0xbf], [0x63, 0x61, 0x66, 0xe9, 0x0a, 0x0a]),
  endsInBreak: fc.boolean(),
});
const LAYOUTS = [
  (a) => ({ 'CLAUDE.md': a }),
  (a) => ({ 'AGENTS.md': a, 'CLAUDE.md': { link: 'AGENTS.md' } }),
  (a, b) => ({ 'AGENTS.md': a, 'GEMINI.md': b, 'CLAUDE.md': '@AGENTS.md\n' }),
  (a, b) => ({ 'CLAUDE.md': a, '.claude/rules/team ü rules.md': b }),
  (a, b) => ({ 'CLAUDE.md': a, 'CLAUDE.local.md': b, '.gitignore': '*.local.md\n.claude/rules/\n' }),
];
const EXTRAS = [
  { '.claude/skills/ops/release/SKILL.md': SOUND_SKILL },
  { '.claude/rules/go.md': '---\nglobs: "**/*.go"\n---\nWrap each error.\n' },
  { 'docs/agents/glossary.md': 'KEEP own words\n' },
  { 'api/CLAUDE.md': 'KEEP own words' },
];

function bytesOf({ sections, lineBreak, start, endsInBreak }, numbering) {
  const parts = sections.map(({ level, title, blocks }) => [`${level} ${title}\n`, ...blocks].join('\n'));
  const text = ['# Shop\n', ...parts].join('\n').replace(/§/g, () => String(numbering.next++));
  return Buffer.concat([
    Buffer.from(start),
    Buffer.from((endsInBreak ? text : text.trimEnd()).replaceAll('\n', lineBreak)),
  ]);
}

const tree = fc
  .tuple(fc.constantFrom(...LAYOUTS), document, document, fc.subarray(EXTRAS))
  .map(([layout, a, b, extras]) => {
    const numbering = { next: 1 };
    return Object.assign(
      { 'api/main.go': '', 'db/a.sql': '' },
      ...extras,
      layout(bytesOf(a, numbering), bytesOf(b, numbering)),
    );
  });

/** `patched` itself expects that both tools apply it, the projection holds, nothing new is found and nothing is left to do. */
function checkTrees() {
  const actions = new Set();
  const property = fc.property(tree, fc.boolean(), fc.constantFrom(chosen, chosen, patched), (files, demote, apply) => {
    const { diff, changes, read } = apply(files, { demote });
    const { removed, added } = linesOf(diff());
    const arrived = new Set(added.map(({ text }) => wording(text)));
    expect(removed.filter(({ text }) => text.includes('KEEP') && !arrived.has(wording(text)))).toEqual([]);
    for (const change of changes) {
      const { action, path, destination } = change;
      actions.add(action);
      const text = read(path) ?? '';
      expect(text).not.toMatch(/\n\r?\n\r?\n|```\r?\n```|Layout:\s*(?:#|$)/);
      expect(parseMarkdown(text).sections.filter((own) => own.blocks.length + own.children.length === 0)).toEqual([]);
      if (!destination) continue;
      // A line within the span of two moves goes with either.
      const moved = removed.filter((own) => {
        const spanning = changes.filter(
          (one) => one.destination && one.path === own.path && one.line <= own.line && own.line <= one.endLine,
        );
        return spanning.length === 1 && spanning[0] === change;
      });
      const wanted = moved.filter((own) => own.text.includes('KEEP')).map((own) => wording(own.text));
      const there = read(destination.path).split('\n').map(wording);
      expect(there.filter((line) => wanted.includes(line))).toEqual(wanted);
    }
  });
  fc.assert(property, RUNS);
  return [...actions].sort();
}

describe('with rules that propose anything', () => {
  useObedientRules();
  test('every promise holds on generated trees, and moved text arrives whole', { timeout: PATIENCE }, () => {
    expect(checkTrees()).toEqual(['archive', 'delete', 'move', 'repair']);
  });
});

test('the same holds with the real rules', { timeout: PATIENCE }, () => {
  expect(checkTrees()).toEqual(expect.arrayContaining(['delete', 'move', 'repair']));
});
