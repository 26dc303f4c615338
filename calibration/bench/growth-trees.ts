import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Growth {
  /** The smaller size; the larger is ten times that. */
  size: number;
  args: string[];
  files(size: number): Iterable<[name: string, text: string]>;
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
};

export function writeFiles(root: string, files: Iterable<[string, string]>): void {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}
