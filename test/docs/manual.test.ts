import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { rulesPage } from '../../scripts/rules-page';
import { COMMANDS } from '../../src/cli/catalogue';
import { parseConfig } from '../../src/config/config';
import { parseMarkdown } from '../../src/markdown/document';
import { links } from '../../src/markdown/inline';
import { PROJECT, sandbox } from '../support/sandbox';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const PAGES = [
  'README.md',
  'RULES.md',
  ...readdirSync(join(PROJECT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

test("the README's samples are what its commands print in the demo shop", () => {
  const readme = read('README.md');
  const box = sandbox();
  const cwd = join(box.base, 'shop');
  expect(box.spawn(process.execPath, [join(PROJECT, 'scripts/demo.mjs'), cwd]).status).toBe(0);
  const argsOf = (line) => line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const expectSample = (pattern) => {
    const [, line, sample] = pattern.exec(readme);
    const result = box.run(argsOf(line), { cwd });
    expect(result.stdout).toBe(sample);
    return result;
  };

  expectSample(/^\$ ctxtare (--top .*)\n([^$]*?)^```/m);
  const { stderr } = expectSample(/^ctxtare (shrink .*)\n```\n\n```diff\n([^$]*?)^```/m);
  expect(stderr).toContain(/from (\S+) to (\S+) resident tokens/.exec(readme).slice(1).join(' -> '));
  box.git('-C', cwd, ...argsOf(/^\$ git (.*)/m.exec(readme)[1]));
  expect(expectSample(/^\$ ctxtare (--compare .*)\n([^$]*?)^```/m).status).toBe(1);
});

test('RULES.md is up to date; `npm run docs` writes it', () => {
  expect(read('RULES.md')).toBe(rulesPage());
});

test("the config page's example is valid", () => {
  expect(parseConfig(Buffer.from(/```jsonc\n(.*?)```/s.exec(read('docs/config.md'))[1]), 'example').budget).toBe(8000);
});

test('every link between pages leads to a file and a heading, and the README reaches every page', () => {
  const slug = ({ heading }) =>
    heading.content
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-');
  const targetsOf = (page) => {
    const text = read(page);
    const prose = parseMarkdown(text).blocks.filter(({ type }) => type !== 'code');
    return prose.flatMap((block) => links(text, block)).map(({ inner }) => text.slice(inner.start, inner.end));
  };
  const isBroken = (page, target) => {
    const [path, anchor] = target.split('#');
    const file = path === '' ? page : join(dirname(page), path);
    return (
      !existsSync(join(PROJECT, file)) || (anchor && !parseMarkdown(read(file)).sections.map(slug).includes(anchor))
    );
  };
  const broken = PAGES.flatMap((page) =>
    targetsOf(page)
      .filter((target) => !/^https:/.test(target) && isBroken(page, target))
      .map((target) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !targetsOf('README.md').includes(page))).toEqual([]);
});

test.each(Object.keys(COMMANDS))('every flag of %s is in the manual', (command) => {
  const manual = PAGES.map(read).join('\n');
  const flags = [
    ...sandbox()
      .run([command, '--help'])
      .stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm),
  ].map(([, flag]) => flag);
  expect(flags).toContain('--help');
  expect(flags.filter((flag) => !['--help', '--version'].includes(flag) && !manual.includes(flag))).toEqual([]);
});
