import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wording } from '../../calibration/patches/lines';
import { listSections } from '../../src/shrink/list';
import { auditOf } from '../support/audit';
import { sandbox } from '../support/sandbox';
import { refusalsIn, shrunkIn } from './support';

const RUNS = { seed: 20_261, numRuns: Number(process.env.CTXTARE_PROPERTY_RUNS ?? 40) };

// `§` becomes a number of its own, so that each line can be followed.
const BLOCKS = [
  'Line § says that prices are in cents.\n',
  '- Line § is outer\n  - Line § is nested\n    1. Line § is deeper\n- Line § is outer too\n',
  'Line § leads in:\n\n1. Line § comes first\n2. Line § comes next\n',
  '```sh\n# Line § is no heading\nmake seed-§\n```\n',
  '````md\n## Usage\n```\nLine § is fenced twice\n```\n````\n',
  '| Term | Meaning |\n|---|---|\n| Line § | a |\n| Line § | b |\n',
  '> Line § is quoted, with [a link](api/main.go) and [the top](#shop).\n',
  '---\n',
];
const block = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(...BLOCKS) },
  { weight: 1, arbitrary: fc.constant('@guide.md\n') },
);
const section = fc.record({
  level: fc.constantFrom('##', '##', '###', '####'),
  title: fc.constantFrom('Usage', 'Usage', 'Release process', 'A/B tests', '規則', 'Notes on `C#`'),
  blocks: fc.array(block, { minLength: 1, maxLength: 3 }),
});
const document = fc.record({
  sections: fc.array(section, { minLength: 2, maxLength: 7 }),
  lineBreak: fc.constantFrom('\n', '\r\n'),
  start: fc.constantFrom('', '', '\ufeff'),
  endsInBreak: fc.boolean(),
});
const LAYOUTS = [
  (a) => ({ 'CLAUDE.md': a }),
  (a) => ({ 'AGENTS.md': a, 'CLAUDE.md': { link: 'AGENTS.md' } }),
  (a) => ({ 'GEMINI.md': a, 'CLAUDE.md': a }),
  (a, b) => ({ 'AGENTS.md': a, 'GEMINI.md': b, 'CLAUDE.md': '@AGENTS.md\n' }),
  (a, b) => ({ 'CLAUDE.md': a, '.claude/rules/team ü rules.md': b }),
];
const ACTIONS = [
  { action: 'move' },
  { action: 'move', when: 'you publish' },
  { action: 'move', when: 'you publish', heading: 'Publishing' },
  { action: 'move', to: 'docs/shared.md' },
  { action: 'move', to: 'skill', when: 'you publish' },
  { action: 'move', to: 'folder:api' },
  { action: 'move', paths: ['api/**'] },
  { action: 'archive' },
  { action: 'delete' },
  { action: 'rewrite', text: 'It is shorter now.' },
];
const pick = fc.record({
  index: fc.nat(),
  what: fc.constantFrom(...ACTIONS),
  lines: fc.option(fc.tuple(fc.nat(), fc.nat()), { freq: 2 }),
});

function textOf({ sections, lineBreak, start, endsInBreak }, numbering) {
  const parts = sections.map(({ level, title, blocks }) => [`${level} ${title}\n`, ...blocks].join('\n'));
  const text = ['# Shop\n', ...parts].join('\n').replace(/§/g, () => String(numbering.next++));
  return start + (endsInBreak ? text : text.trimEnd()).replaceAll('\n', lineBreak);
}

/** A listed section, or some of its lines. */
function choiceOf(listed, { index, what, lines }) {
  const { section, line, endLine } = listed[index % listed.length];
  const [first, last] = (lines ?? []).map((at) => line + (at % (endLine - line + 1))).sort((a, b) => a - b);
  return { section: lines ? `${section.split(/[#:]/)[0]}:${first}-${last}` : section, ...what };
}

test('random choices give a patch that applies, holds its projection and loses no line unasked', {
  timeout: 3000 * RUNS.numRuns,
}, () => {
  const reached = new Set();
  const picks = fc.array(pick, { minLength: 3, maxLength: 6 });
  const property = fc.property(fc.constantFrom(...LAYOUTS), document, document, picks, (layout, a, b, own) => {
    const numbering = { next: 1 };
    const files = { 'guide.md': 'Line 0 is imported.\n', ...layout(textOf(a, numbering), textOf(b, numbering)) };
    const box = sandbox({ 'api/main.go': '', ...files });
    const listed = listSections(auditOf(box)).choices;
    const choices = [];
    for (const one of own) {
      choices.push(choiceOf(listed, one));
      if (refusalsIn(box, choices).length > 0) choices.pop();
    }
    const { changes, differences, read } = shrunkIn(box, choices);

    const linesAt = (path) => (read(path) ?? '').split('\n').map(wording);
    for (const [path, text] of Object.entries(files).filter(([, content]) => typeof content === 'string')) {
      for (const [index, old] of text.split('\n').map(wording).entries()) {
        if (!/Line \d|seed-\d/.test(old)) continue;
        const change = changes.find((one) => one.path === path && one.line <= index + 1 && index < one.endLine);
        if (change?.destination) expect(linesAt(change.destination.path)).toContain(old);
        // A label goes with the list that it introduces.
        else if (!change && !old.endsWith(':')) expect(linesAt(path)).toContain(old);
      }
    }
    for (const { after } of differences) expect((after.toString().match(/^`{3,}/gm) ?? []).length % 2).toBe(0);
    for (const { action, destination } of changes) reached.add(destination?.kind ?? action);
  });
  fc.assert(property, RUNS);
  expect([...reached].sort()).toEqual(['archive', 'delete', 'document', 'instructions', 'rewrite', 'rule', 'skill']);
});
