import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { findImports } from '../../src/harnesses/gemini/import-syntax';
import { SourceFile } from '../../src/workspace/source-file';
import { auditOf } from '../support/audit';
import { sandbox, writeTree } from '../support/sandbox';
import { loadTree } from './support';

const load = (files, options) => loadTree('gemini', files, options);

test('an import is spliced in where it stands, and a miss becomes a comment', () => {
  const { text } = load({ 'GEMINI.md': '\nSee @a.md and @bob now.\n', 'a.md': 'Use tabs.\n' });
  expect(text).toContain(
    'GEMINI.md ---\nSee <!-- Imported from: a.md -->\nUse tabs.\n\n<!-- End of import from: a.md --> and ' +
      "<!-- Import failed: bob - ENOENT: no such file or directory, access '/home/user/project/bob' --> now.\n--- End",
  );
});

test('backticks pair as a lazy back-reference would pair them', () => {
  const texts = fc
    .array(fc.constantFrom('`', '``', '```', ' @a ', ' '), { maxLength: 14 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      const bare = text.replace(/(`+).*?\1/g, (span) => '_'.repeat(span.length));
      const found = findImports(new SourceFile('/a.md', 'a.md', Buffer.from(text)));
      expect(found.map(({ start }) => start)).toEqual([...bare.matchAll(/@/g)].map(({ index }) => index));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('words, missing files and near misses each get their own fault', () => {
  const { findings } = load({
    'GEMINI.md': 'Tag with @param, and use @acme/ui.\n\n@docs/gone.md\n\nRead @docs/a.md.\n',
    'docs/a.md': 'Use tabs.\n',
  });
  const own = findings.filter(({ rule }) => rule.startsWith('load/'));
  expect(own.map(({ rule, line }) => `${rule} ${line}`)).toEqual([
    'load/broken-import 3',
    'load/garbled-mention 1',
    'load/ignored-import 5',
  ]);
  expect(own[1].proposal.edits.map(({ text }) => text)).toEqual(['`@param`', '`@acme/ui`']);
});

test('imports that multiply are cut off and named as unmeasured', () => {
  const files = Object.fromEntries(
    ['GEMINI', 'a', 'aa', 'aaa', 'aaaa'].map((name, depth) => [
      `${name}.md`,
      `@${'a'.repeat(depth + 1)}.md\n`.repeat(30),
    ]),
  );
  expect(load(files).unmeasured.map(({ name }) => name)).toEqual(['imports']);
});

test('the folder tree has files first, closes ignored folders and ends at 200 items', () => {
  const many = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`src/${index + 100}.ts`, '']));
  const { entries } = load({ '.gitignore': 'out/\n*.log\n', 'a.log': '', 'out/b.js': '', 'README.md': '', ...many });
  const lines = entries
    .find(({ kind }) => kind === 'folder-tree')
    .text.trimEnd()
    .split('\n');
  expect(lines.slice(0, 6)).toEqual([
    '├───.gitignore',
    '├───README.md',
    '├───.git/...',
    '├───out/...',
    '└───src/',
    '    ├───100.ts',
  ]);
  expect(lines.slice(-2)).toEqual(['    └───294.ts', '    └───...']);
});

test("a project's subagent is listed once its text is acknowledged", () => {
  const critic = withFrontMatter('name: critic\ndescription: Reviews a change.');
  const box = sandbox({ '.gemini/agents/critic.md': critic });
  const kinds = () => auditOf(box).agents[0].context.entries.map(({ kind }) => kind);
  expect(kinds()).not.toContain('agent-listing');
  const answers = { [box.root]: { critic: createHash('sha256').update(critic).digest('hex') } };
  writeTree(box.home, { '.gemini/acknowledgments/agents.json': JSON.stringify(answers) });
  expect(kinds()).toContain('agent-listing');
});

test('servers get their variables, and hooks are unmeasured until they are run', () => {
  const settings = {
    mcpServers: { db: { command: 'db', args: ['$KEY}', `\${KEY}`, `\${PORT:-5432}`] }, off: { command: 'off' } },
    mcp: { excluded: ['off'] },
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'date' }] }] },
  };
  const { servers, unmeasured } = load({
    '.gemini/settings.json': JSON.stringify(settings),
    '.gemini/.env': 'KEY="k-123"\n',
  });
  expect(servers).toMatchObject([
    { name: 'db', launch: { args: ['k-123}', 'k-123', '5432'] }, secrets: ['k-123', 'k-123'] },
  ]);
  expect(unmeasured.map(({ name }) => name)).toEqual(['mcp:db', 'hook:SessionStart']);
});
