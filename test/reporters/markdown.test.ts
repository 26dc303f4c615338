import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { code, prose } from '../../src/reporters/markdown-text';
import { sandbox } from '../support/sandbox';
import { changedDemo, HOSTILE, manySkills } from './support';

const parser = new MarkdownIt({ html: true, linkify: true });

/** The rendered page without its code, which is where GitHub looks for mentions, issues and emoji. */
function outsideCode(markdown) {
  return parser.render(markdown).replace(/<code>[^<]*<\/code>/g, '');
}

test('leads with the change in tokens, then the new and the fixed findings', () => {
  const box = changedDemo();
  const { saved } = box.json(['--compare', 'HEAD']).comparison;
  const { stdout, status } = box.run(['--compare', 'HEAD', '--markdown']);
  expect(status).toBe(1);
  expect(stdout.split('\n')[0]).toBe(`### ctxtare: Claude Code loads about ${-saved} more tokens before you type`);
  expect(stdout).toMatch(/estimated.*New: 1 error.*docs\/returns\.md.*Fixed findings.*docs\/payment\.md/s);
  expect(stdout).not.toContain('load/always-loaded');
});

test("makes no mention, link, image or HTML of users' text", () => {
  const { stdout } = sandbox(HOSTILE).run(['--markdown', '--top', '20']);
  expect(stdout).toContain('@someone');
  expect(stdout).toContain('Unmeasured');
  expect(outsideCode(stdout)).not.toMatch(/<(?:a|img|script)\b|@|#\d|example\.invalid/);
});

test('any text stays text, in one cell', () => {
  const pieces = [...'`\\|*_~<>[]()!&#@:$ \n"\'.a1', '``', 'www.a.com', 'GH-1', 'deadbee', '<b>', '[masked a]'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (parts) => {
      for (const inert of [prose, code]) {
        const page = outsideCode(`| a | b |\n|---|---|\n| ${inert(parts.join(''), true)} | end |`);
        const [, cell] = /<td>(.*)<\/td>\n<td>end<\/td>/.exec(page);
        expect(cell).not.toMatch(/[<@#$`\\]|www\.|GH-1|\bdeadbee\b|:\w+:/);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('stays far below the size of a comment, and says what it leaves out', () => {
  const { stdout } = sandbox(manySkills(400)).run(['--registry', '--markdown']);
  expect(stdout.length).toBeLessThan(40_000);
  expect(stdout).toMatch(/And \d+ more/);
});
