import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Growth {
  /** The smaller size; the larger is ten times that. */
  size: number;
  args: string[];
  files(size: number): Iterable<[name: string, text: string]>;
  /** With this, `files` are committed first, and then these; `null` deletes a file. */
  change?(size: number): Iterable<[name: string, text: string | null]>;
}

const WORDS =
  'queue lease retry ledger invoice cursor shard replica token schema worker batch tenant webhook digest quota'.split(
    ' ',
  );

/** Lines that differ from one another, with a path in every fifth. */
function prose(count: number, salt = 0): string {
  const line = (index: number) => {
    const words = [3, 7, 11, 15, 19, 23].map(
      (shift) => WORDS[(Math.imul(index + salt * 977, 2_654_435_761) >>> shift) % WORDS.length],
    );
    const heading = index % 20 === 0 ? `\n## Area ${index}\n\n` : '';
    return `${heading}- Before ${words.join(' ')} ${index}, check ${index % 5 === 0 ? '`src/index.ts`' : 'the log'}.\n`;
  };
  return Array.from({ length: count }, (_, index) => line(index)).join('');
}

function* many(count: number, file: (index: number) => [string, string]): Iterable<[string, string]> {
  yield ['CLAUDE.md', prose(100)];
  yield ['src/index.ts', ''];
  for (let index = 0; index < count; index++) yield file(index);
}

const skillIn =
  (folder: string) =>
  (index: number): [string, string] => [
    `${folder}/task-${index}/SKILL.md`,
    `---\nname: task-${index}\ndescription: Handles job ${index}. Use when job ${index} is due.\n---\n${prose(60, index)}`,
  ];
const sourceIn =
  (folder: string) =>
  (index: number): [string, string] => [`${folder}/part-${index % 400}/${index}.ts`, ''];

const times = <Item>(count: number, item: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => item(index));
const file = <Text>(name: string, text: Text): [string, Text] => [name, text];
/** Twenty source files for each of the things that grow, as in a real tree. */
const sources = (size: number) => many(size * 20, sourceIn('src'));
const sections = (size: number) =>
  times(size, (index) => `## Topic ${index}\n\n${prose(5, index).replace(/^\n.*\n\n/, '')}\n`).join('');

function* plugins(size: number): Iterable<[string, string]> {
  const listed = times(size, (index) => ({ name: `kit-${index}`, source: `./plugins/kit-${index}` }));
  yield ['.claude-plugin/marketplace.json', JSON.stringify({ name: 'shop', owner: { name: 'Shop' }, plugins: listed })];
  for (const [index, { name, source }] of listed.entries()) {
    yield [`${source}/.claude-plugin/plugin.json`, JSON.stringify({ name })];
    yield skillIn(`${source}/skills`)(index);
  }
}

export const GROWTHS: Record<string, Growth> = {
  'installed skills': { size: 200, args: [], files: (size) => many(size, skillIn('.claude/skills')) },
  'skills of a library': { size: 200, args: ['--registry'], files: (size) => many(size, skillIn('skills')) },
  'source files': { size: 5000, args: [], files: (size) => many(size, sourceIn('src')) },
  'lines of CLAUDE.md': { size: 2000, args: [], files: (size) => many(1, () => ['CLAUDE.md', prose(size)]) },
  'files in node_modules': { size: 5000, args: [], files: (size) => many(size, sourceIn('node_modules')) },
  'files in an ignored folder': {
    size: 5000,
    args: [],
    files: (size) => [...many(size, sourceIn('build')), ['.gitignore', 'build/\n']],
  },
  'folders and skills, `--cwd all`': {
    size: 50,
    args: ['--cwd', 'all'],
    files: (size) => [
      ...many(size, skillIn('.claude/skills')),
      ...times(size, (index) => file(`packages/part-${index}/CLAUDE.md`, prose(10, index))),
    ],
  },
  'changed imports, `--compare`': {
    size: 100,
    args: ['--compare', 'HEAD^'],
    files: (size) => [
      ...sources(size),
      ['CLAUDE.md', times(size, (index) => `@notes/part-${index}/topic-${index}.md\n\n`).join('')],
      ...times(size, (index) => file(`notes/part-${index}/topic-${index}.md`, prose(5, index))),
    ],
    change: (size) => times(size, (index) => file(`notes/part-${index}/topic-${index}.md`, prose(6, index + size))),
  },
  'scoped rules that match nothing': {
    size: 100,
    args: [],
    files: (size) => [
      ...sources(size),
      ...times(size, (index) =>
        file(
          `.claude/rules/area-${index}.md`,
          `---\npaths: ["area-${index}/**", "**/*.kind${index}"]\n---\n${prose(3, index)}`,
        ),
      ),
    ],
  },
  'cited paths that history disproves': {
    size: 100,
    args: [],
    files: (size) => [
      ...sources(size),
      [
        'CLAUDE.md',
        times(size, (index) => `- Queue ${index} is in \`lib/queue-${index}.ts\`, in \`drainQueue${index}\`.\n`).join(
          '',
        ),
      ],
      ...times(size, (index) => file(`lib/queue-${index}.ts`, `export function drainQueue${index}() {}\n`)),
    ],
    change: (size) => times(size, (index) => file(`lib/queue-${index}.ts`, null)),
  },
  'plugins of a marketplace': { size: 50, args: ['--registry'], files: plugins },
  'slips in a settings file': {
    size: 100,
    args: [],
    files(size) {
      const servers = times(size, (index) => [`server-${index}`, { command: 'true', args: `${index}` }]);
      return many(1, () => ['.mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }, null, 2)]);
    },
  },
  'sections that `shrink` moves': {
    size: 30,
    args: ['shrink', '--choices', 'choices.json'],
    files(size) {
      const choices = times(size, (index) => ({ section: `CLAUDE.md#Topic ${index}`, action: 'move' }));
      return [
        ...many(1, () => ['CLAUDE.md', `# Shop\n\nUse cents.\n\n${sections(size)}`]),
        ['choices.json', JSON.stringify({ version: 1, choices })],
      ];
    },
  },
};

export function writeFiles(root: string, files: Iterable<[string, string | null]>): void {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (text === null) rmSync(join(root, name));
    else writeFileSync(join(root, name), text);
  }
}

export function plantGrowth(root: string, { files, change }: Growth, size: number): void {
  writeFiles(root, files(size));
  if (!change) return;
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: root, env: { PATH: process.env.PATH } });
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Change');
  };
  git('init', '--quiet', '--initial-branch=main');
  commit();
  writeFiles(root, change(size));
  commit();
}
