import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import demo from '../../fixtures/demo.json';
import { runAudit } from '../../src/audit/run/audit';
import { toReport } from '../../src/audit/views/report';
import { project } from '../../src/patch';
import { disk } from '../../src/workspace/file-system';
import { auditOf } from '../support/audit';
import { note, notes, skill } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';

const SETTINGS = { harnesses: ['claude', 'codex', 'gemini', 'cursor', 'copilot', 'opencode'] };

/** Each line's meaning depends on some other file. */
const LINES = [
  '@docs/style\n',
  '@docs/notes.md\n',
  '\n- Start at `src/stock.ts` and `src/money.ts`.\n',
  '\nRun `make check`, then `npm run lint`.\n',
  '\nRead [the notes](docs/notes.md#queues) first.\n',
  '\nUse the `/ship` skill.\n',
  '\n## Stack\n\n- React 19\n- Vitest\n- TypeScript\n',
  '\n## Layout\n\n```\nsrc/\n├── money.ts\n└── stock.ts\n```\n',
  '\n- Use single quotes.\n',
  `\n${notes(4)}`,
];
const prose = fc.shuffledSubarray(LINES, { minLength: 2 }).map((lines) => `# Notes\n\n${lines.join('')}`);
const one = fc.constantFrom;
const CONTENTS = {
  'CLAUDE.md': prose,
  'AGENTS.md': prose,
  'GEMINI.md': prose,
  'README.md': prose,
  'src/AGENTS.md': prose,
  'docs/notes.md': fc.oneof(prose, one(`${'>'.repeat(300)} deep\n`, 'one\rtwo\rthree\r')),
  'docs/style': one(note(1)),
  'src/stock.ts': one('export {};\n'),
  'src/money.ts': one('export {};\n'),
  Makefile: one('include more.mk\n', 'build:\n\ttrue\n'),
  'more.mk': one('check:\n\ttrue\n', 'other:\n\ttrue\n'),
  'package.json': one('{ "scripts": { "lint": "true" }, "dependencies": { "react": "19", "vitest": "4" } }', '{}'),
  '.prettierrc': one('{ "singleQuote": true }', '{}'),
  '.gitignore': one('src/stock.ts\n', 'src/\n', 'docs\n'),
  '.claude/rules/stock.md': one(`---\npaths: [src/stock.ts]\n---\n${note(7)}`, note(7)),
  '.claude/skills/ship/SKILL.md': one(skill('ship'), skill('ship', 'a: [\n'), `${skill('ship')}Run [it](run.sh).\n`),
  '.claude/skills/ship/run.sh': one('true\n'),
  '.agents/skills/ship/SKILL.md': one(skill('ship'), skill('other')),
  '.claude/settings.json': one('{ "claudeMdExcludes": ["**/CLAUDE.md"] }', '{'),
};
const change = fc.oneof(
  ...Object.entries(CONTENTS).map(([path, text]) => fc.tuple(fc.constant(path), fc.option(text, { freq: 3 }))),
);

const resultOf = (audit) => ({ ...toReport(audit), projection: project(audit, { demote: true }) });
const again = ({ workspace, cwd }, options) => runAudit(workspace.on(disk, options), cwd, SETTINGS);

test('after files are edited, added and deleted, an audit in the same process equals a cold one', () => {
  const start = fc.record(CONTENTS, { requiredKeys: ['CLAUDE.md', 'AGENTS.md'] });
  fc.assert(
    fc.property(start, fc.array(change, { minLength: 8, maxLength: 8 }), (files, changes) => {
      const box = sandbox(files);
      const present = new Set(Object.keys(files));
      let warm = auditOf(box, SETTINGS);
      resultOf(warm);
      for (const [path, text] of changes) {
        const sameNames = text !== null && present.has(path) && path !== '.gitignore';
        if (text === null) rmSync(join(box.root, path), { force: true });
        else box.write({ [path]: text });
        present[text === null ? 'delete' : 'add'](path);
        warm = again(warm, { sameNames });
        expect(resultOf(warm)).toEqual(resultOf(auditOf(box, SETTINGS)));
      }
    }),
    { seed: 13, numRuns: 25, endOnFailure: true },
  );
});

test('a second audit parses and counts only the file that changed', () => {
  const box = sandbox(demo);
  const first = auditOf(box, SETTINGS);
  toReport(first);
  box.write({ 'AGENTS.md': `${demo['AGENTS.md']}${note(1)}` });
  const count = vi.spyOn(first.agents[0].tokenizer, 'count');
  const second = again(first);
  toReport(second);
  const counted = count.mock.calls.map(([text]) => text).join('\n');
  count.mockRestore();

  const parsed = ({ workspace }, path) => workspace.read(`${workspace.root}/${path}`).markdown;
  expect(parsed(second, 'docs/architecture.md')).toBe(parsed(first, 'docs/architecture.md'));
  expect(parsed(second, 'AGENTS.md')).not.toBe(parsed(first, 'AGENTS.md'));
  expect(counted).toContain(note(1).trim());
  expect(counted).not.toContain('Product pages are built ahead of time');
  expect(counted).not.toContain('Adds a tea to the catalogue');
});

test('no module keeps a memo, and no memo is keyed by a function made at the call', () => {
  const faults = /^(?:export )?const \w+(?::.*)? = new Weak(?:Map|Set)|[.]\w*[mM]emo\(\s*\(/m;
  const offenders = ['src', 'rules'].flatMap((folder) =>
    readdirSync(join(PROJECT, folder), { recursive: true }).filter(
      (name) => name.endsWith('.ts') && faults.test(readFileSync(join(PROJECT, folder, name), 'utf8')),
    ),
  );
  expect(offenders).toEqual([]);
});
