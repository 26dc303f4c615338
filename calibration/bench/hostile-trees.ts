import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MEGABYTE = 2 ** 20;
const SKILL_HEAD = '---\nname: big\ndescription: Use when it is due.\n---\n';
/** Each agent reads one of these, and each also reads the skill. */
const INSTRUCTIONS = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', '.github/copilot-instructions.md'];
const SKILL = '.agents/skills/big/SKILL.md';

type Build = (root: string) => void;

function place(root: string, name: string): string {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  return join(root, name);
}

function files(tree: Record<string, string | Buffer>): Build {
  return (root) => {
    for (const [name, content] of Object.entries(tree)) writeFileSync(place(root, name), content);
  };
}

function links(tree: Record<string, string>): Build {
  return (root) => {
    for (const [name, target] of Object.entries(tree)) symlinkSync(target, place(root, name));
  };
}

/** One text as every agent's instructions, and as a skill's body. */
function everywhere(text: () => string): Build {
  return (root) => {
    const [first = '', ...others] = INSTRUCTIONS;
    files({ [first]: text(), [SKILL]: SKILL_HEAD + text(), 'README.md': '# Shop\n', 'package.json': '{}' })(root);
    links({
      ...Object.fromEntries(others.map((name) => [name, join(root, first)])),
      '.claude/skills': '../.agents/skills',
    })(root);
  };
}

const filledWith = (unit: string, lead = '') => everywhere(() => lead + unit.repeat(MEGABYTE / unit.length));
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

function asFrontMatter(yaml: () => string): Build {
  return (root) => {
    const text = `---\nname: big\ndescription: Use when it is due.\n${yaml()}\n---\nBody.\n`;
    const names = [
      SKILL,
      '.claude/skills/big/SKILL.md',
      '.claude/agents/big.md',
      '.claude/rules/big.md',
      '.cursor/rules/big.mdc',
      '.github/instructions/big.instructions.md',
    ];
    files({
      ...Object.fromEntries(names.map((name) => [name, text])),
      'GEMINI.md': 'Use tabs.\n',
      'opencode.json': '{}',
    })(root);
  };
}

/** Repositories that someone could send in a pull request to stall or crash the audit. */
export const HOSTILE_TREES: Record<string, Build> = {
  'a megabyte of one letter': filledWith('a'),
  'a megabyte of >': filledWith('>'),
  'a megabyte of [': filledWith('[', '@a.md '),
  'a megabyte of [(<{': filledWith('[(<{', '@a.md '),
  'a megabyte of backticks and stars': filledWith('`*``_', '@a.md '),
  'a megabyte of spaces': filledWith(' ', 'a'),
  'a megabyte of open comments': filledWith('<!--'),
  'a megabyte of @ words': filledWith('@a/b.md '),
  'a megabyte of path': filledWith('a/', 'See @'),
  'a megabyte of nested list': filledWith('- '),
  'a megabyte of line breaks': filledWith('\n', 'a'),
  'a megabyte of table': filledWith('|a', '|a|b|\n|-|-|\n'),
  '20,000 near-identical lines': everywhere(() =>
    lines(20_000, (index) => `- Always use \`src/part${index}.ts\`, never edit job ${index}.`),
  ),
  '20,000 identical paragraphs': everywhere(() =>
    lines(20_000, () => 'Queues drain only after the lease has ended.\n'),
  ),
  '20,000 headings': everywhere(() => lines(20_000, (index) => `## Step ${index}\n@docs/${index}.md`)),
  'a 60 MB file': (root) => {
    files({ 'CLAUDE.md': 'a' })(root);
    truncateSync(join(root, 'CLAUDE.md'), 60 * MEGABYTE);
  },
  'an alias bomb': asFrontMatter(() =>
    lines(40, (level) => `k${level}: &k${level} [${level > 0 ? `*k${level - 1},`.repeat(9) : 'x'}]`),
  ),
  'deeply nested YAML': asFrontMatter(() => `deep: ${'['.repeat(100_000)}`),
  'a megabyte of front matter': asFrontMatter(() => lines(60_000, (index) => `k${index}: a: b`)),
  '12,000 unquoted globs': asFrontMatter(() => `paths:\n${lines(12_000, (index) => `- *a${index}`)}`),
  'a glob with 120,000 spaces': asFrontMatter(() => `paths:\n- *a${' '.repeat(120_000)}b`),
  'a glob bomb': asFrontMatter(() =>
    ['paths', 'globs', 'applyTo'].map((key) => `${key}: "${'{a,b}'.repeat(40)}${'*a'.repeat(40)}"`).join('\n'),
  ),
  'deeply nested settings': files({
    '.claude/settings.json': '['.repeat(MEGABYTE),
    '.codex/config.toml': `a = ${'['.repeat(MEGABYTE)}`,
    'opencode.json': '{"a":'.repeat(100_000),
  }),
  'imports that fan out': (root) => {
    const importsOf = (level: number) => lines(30, (index) => `@part-${level}-${index}.md`);
    const parts = Array.from({ length: 9 * 30 }, (_, n) => [
      `part-${Math.floor(n / 30)}-${n % 30}.md`,
      importsOf(Math.floor(n / 30) + 1),
    ]);
    everywhere(() => importsOf(0))(root);
    files(Object.fromEntries(parts))(root);
  },
  'link loops and dangling links': links({
    'CLAUDE.md': 'AGENTS.md',
    'AGENTS.md': 'CLAUDE.md',
    'GEMINI.md': 'nowhere',
    '.claude/rules/loop': '..',
    '.claude/skills': 'skills',
    '.agents/skills/a': '.',
    '.agents/skills/b': '../..',
  }),
  'a pipe named CLAUDE.md': (root) => execFileSync('mkfifo', [join(root, 'CLAUDE.md')]),
  'a device named CLAUDE.md': links({ 'CLAUDE.md': '/dev/zero' }),
  'a folder named CLAUDE.md': files({ 'CLAUDE.md/notes.md': 'Use tabs.\n' }),
  'a binary file': (root) => {
    const noise = Buffer.from(Array.from({ length: MEGABYTE }, (_, index) => Math.imul(index, 2_654_435_761) >>> 24));
    files({ 'CLAUDE.md': noise, 'AGENTS.md': noise, [SKILL]: noise })(root);
  },
};
