import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseMarkdown } from '../../src/markdown/document';
import { findFields, findFrontMatter } from '../../src/markdown/front-matter';
import { codeSpans, links } from '../../src/markdown/inline';
import { parseSimpleYaml } from '../../src/markdown/simple-yaml';
import { parseYaml } from '../../src/markdown/yaml';

const whole = (text) => ({ start: 0, end: text.length });
const inner = (text, found) => found.map(({ inner: { start, end } }) => text.slice(start, end));

test.each(['\n', '\r\n'])('blocks and sections have exact offsets with %j', (lineEnd) => {
  const text = '\ufeff---\na: b\n---\n# One\n\n- x\n  - y\n\n\n## Two\n~~~sh\n# no heading\n~~~\n# Three'.replaceAll(
    '\n',
    lineEnd,
  );
  const { blocks, sections } = parseMarkdown(text, findFrontMatter(text).end);
  const source = ({ start, end }) => text.slice(start, end).replaceAll(lineEnd, '\n');
  expect(blocks.map((block) => [block.type, block.line, source(block)])).toEqual([
    ['heading', 4, '# One\n'],
    ['list', 6, '- x\n  - y\n'],
    ['heading', 10, '## Two\n'],
    ['code', 11, '~~~sh\n# no heading\n~~~\n'],
    ['heading', 14, '# Three'],
  ]);
  expect(
    sections.map((section) => [section.heading.content, section.parent?.heading.content, source(section).length]),
  ).toEqual([
    ['One', undefined, 49],
    ['Two', 'One', 30],
    ['Three', undefined, 7],
  ]);
});

test('code spans pair runs of equal length, and hide links', () => {
  const text = 'a ``x ` y`` `[no](a.md)` [yes](<b c.md> "title") ![i](d(1).png) ` open\n[ref]: e.md';
  expect(inner(text, codeSpans(text, whole(text)))).toEqual(['x ` y', '[no](a.md)']);
  expect(inner(text, links(text, whole(text)))).toEqual(['b c.md', 'd(1).png', 'e.md']);
});

test('fields are found in YAML that does not parse', () => {
  const text = 'name: a: b\r\ndescription: >\r\n  one\r\n  two\r\n# remark\r\nempty:\r\n';
  expect(findFields(text, whole(text)).map(({ key, value }) => [key, text.slice(value.start, value.end)])).toEqual([
    ['name', 'a: b'],
    ['description', '>\r\n  one\r\n  two'],
    ['empty', ''],
  ]);
});

test('the quick YAML reader gives what the library gives, whenever it answers', () => {
  const piece = fc.constantFrom(
    ...'aZé語 :#"\'\\-[]{},&*!|>%@`~?.0\t\u00a0\u0085\u2028\ufeff',
    'true',
    'null',
    'No',
    '1e3',
    '😀',
    'Use it',
  );
  const value = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));
  const line = fc.tuple(
    fc.constantFrom('name', 'a-b', 'true', 'constructor'),
    fc.constantFrom(': ', ':  ', ': "', ': x'),
    value,
    fc.constantFrom('\n', '\r\n', '"\n'),
  );
  const below = fc.tuple(
    fc.constantFrom('  ', '  ', '  - ', '  b: ', '  c: x', '   ', ' ', '- ', '  # '),
    value,
    fc.constantFrom('\n', '\n', '\n\n'),
  );
  const opening = fc.constantFrom(
    'a:\n',
    'a: >\n',
    'a: >-\n',
    'a: |\n',
    'a: |-\n',
    'a: x\n',
    'a: 1.2.3\n',
    'a:\n  b: >\n ',
    'a:\n  b:\n  ',
  );
  const block = fc.tuple(opening, fc.array(below, { maxLength: 3 })).map((parts) => parts.flat(2));
  let answered = 0;
  fc.assert(
    fc.property(fc.array(fc.oneof(line, block), { minLength: 1, maxLength: 2 }), (lines) => {
      const source = lines.flat().join('');
      const quick = parseSimpleYaml(source);
      if (!quick) return;
      answered++;
      expect(quick).toEqual(parse(source));
    }),
    { seed: 1, numRuns: 60_000 },
  );
  expect(answered).toBeGreaterThan(2000);
});

test('YAML past the limits is an error, not a hang', () => {
  const bomb = Array.from(
    { length: 30 },
    (_, level) => `k${level}: &k${level} [${level ? `*k${level - 1},`.repeat(9) : 'x'}]`,
  ).join('\n');
  const codes = [bomb, `a: ${'['.repeat(50_000)}`, 'a: b\n'.repeat(100_000)].map(
    (source) => parseYaml(source).errors[0].code,
  );
  expect(codes).toEqual(['LIMIT', 'LIMIT', 'LIMIT']);
});
