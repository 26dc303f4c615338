import fc from 'fast-check';
import { expect, test } from 'vitest';
import { html } from '../../src/reporters/html/page';
import { squarify } from '../../src/reporters/html/squarify';
import { sandbox } from '../support/sandbox';
import { DEMO, HOSTILE, manySkills } from './support';

const pageOf = (files, args = []) => sandbox(files).run([...args, '--format', 'html']).stdout;

test('the template escapes every value but its own markup', () => {
  const inner = html`<b>${'<&>'}</b>`;
  expect(String(html`<p title="${`"'`}">${[inner, 0, false, undefined, '\u202e']}</p>`)).toBe(
    '<p title="&quot;&#39;"><b>&lt;&amp;&gt;</b>0\\u202e</p>',
  );
});

test('the boxes of a treemap are in proportion, inside it and apart', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 10_000 }), { minLength: 1, maxLength: 30 }), (weights) => {
      const total = weights.reduce((a, b) => a + b);
      const boxes = squarify(weights, 5, 2);
      const shared = (a, b, at, size) => Math.min(a[at] + a[size], b[at] + b[size]) - Math.max(a[at], b[at]) > 1e-6;
      for (const [index, box] of boxes.entries()) {
        expect((box.width * box.height) / 10).toBeCloseTo(weights[index] / total, 6);
        expect(Math.max(box.x + box.width - 5, box.y + box.height - 2)).toBeLessThan(1e-6);
        const overlapping = boxes.filter(
          (other) => shared(box, other, 'x', 'width') && shared(box, other, 'y', 'height'),
        );
        expect(overlapping).toEqual([box]);
      }
    }),
    { seed: 1 },
  );
});

test.each([
  ['LF', (text) => text],
  ['CRLF and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('marks a finding in its line, with %s', (_, save) => {
  expect(pageOf({ ...DEMO, 'CLAUDE.md': save(DEMO['CLAUDE.md']) })).toMatch(
    /<p id="f\d+-7" class="error"><span class="hit">@docs\/payment\.md<\/span><\/p><div class="note error">/,
  );
});

test('marks where an agent stops reading, to the character', () => {
  const page = pageOf({
    'AGENTS.md': 'First.\nKept then lost.\nGone.\n',
    '.codex/config.toml': 'project_doc_max_bytes = 16',
  });
  expect(page).toMatch(/First\.<\/p><div class="note cut"><strong>Codex stops reading here/);
  expect(page).toMatch(/>Kept then<span class="[^"]*lost"> lost\.</);
});

test('keeps line numbers after a masked key', () => {
  const line = HOSTILE['CLAUDE.md'].split('\n').findIndex((text) => text.startsWith('@docs')) + 1;
  expect(pageOf(HOSTILE)).toMatch(
    new RegExp(`id="f\\d+-${line}" class="error"><span class="hit">@docs/gone.md with \\[masked`),
  );
});

test("warns before the user's own files are shared", () => {
  expect(pageOf({ '~/.claude/CLAUDE.md': 'Call me by my first name.\n' })).toContain(
    '1 file from outside the repository',
  );
});

test('lists every skill of a large library, and no link leads nowhere', () => {
  const page = pageOf(manySkills(800), ['--registry']);
  expect(page.length).toBeLessThan(5_000_000);
  expect(page.match(/<details class="file" id=/g)).toHaveLength(800);
  expect(page).toContain('left out to keep the page small');
  const ids = new Set([...page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id));
  expect([...page.matchAll(/href="#([^"]+)"/g)].filter(([, id]) => !ids.has(id))).toEqual([]);
});
