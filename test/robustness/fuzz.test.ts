import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runAudit } from '../../src/audit/run/audit';
import { viewsOf } from '../../src/audit/views/outcome';
import { toReport } from '../../src/audit/views/report';
import { parseConfig } from '../../src/config/config';
import { InputError } from '../../src/errors';
import { parseBaseline } from '../../src/gate/baseline';
import { findDirectives } from '../../src/markdown/directives';
import { parseMarkdown } from '../../src/markdown/document';
import { drawnTree } from '../../src/markdown/drawn-tree';
import { findFields, findFrontMatter } from '../../src/markdown/front-matter';
import { codeSpans, links } from '../../src/markdown/inline';
import { planPatch } from '../../src/patch';
import { colorsFor } from '../../src/reporters/terminal';
import { renderText } from '../../src/reporters/text';
import { Lines } from '../../src/text/lines';
import { decodeText } from '../../src/workspace/decode';
import { Workspace } from '../../src/workspace/workspace';
import { sandbox } from '../support/sandbox';

const RUNS = Number(process.env.FUZZ_RUNS ?? 3000);
const seeded = (share = 1) => ({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Math.ceil(RUNS * share) });
const UNHURRIED = 3_600_000;

const PIECES = [
  ...'\n\n\n\n   \t\r`*_[]()<>{}|#@:,.-/\\"\'!&~$\0\ufeff\x1b\u2028é語😀',
  ...[
    '\r\n',
    '---\n',
    '```\n',
    '~~~',
    '```sh\n',
    '- ',
    '1. ',
    '> ',
    '## ',
    '|---|---|\n',
    '├── ',
    '│   ',
    '└── ',
    '<!--',
    '-->',
    '<div>',
  ],
  ...[
    'name: ',
    'description: ',
    'paths: ',
    'globs: ',
    'applyTo: ',
    'tools: ',
    'metadata:\n  ',
    'true',
    '42',
    '**/*.ts',
    '&a ',
    '*a',
    '__proto__',
  ],
  ...[
    '@docs/a.md',
    '@AGENTS.md',
    '@../',
    '@~/',
    'src/',
    '`src/gone.ts`',
    '](docs/a.md)',
    'npm run ',
    'cd ',
    'make ',
    'http://localhost:3000',
  ],
  ...['Always use ', 'Never use ', 'Use when ', 'tabs', 'Roadmap', 'Project structure', 'React', '[x] ', 'constructor'],
  '<!-- ctxtare-disable-next-line load/cut -- why -->',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
const withFrontMatter = fc.tuple(text, text).map(([yaml, body]) => `---\nname: a\n${yaml}\n---\n${body}`);
const content = fc.oneof(
  { weight: 5, arbitrary: text },
  { weight: 5, arbitrary: withFrontMatter },
  fc.uint8Array({ maxLength: 80 }),
);

const CONFIG_KEYS =
  'hooks SessionStart command args env url type mcpServers mcp permissions deny instructions context fileName skills paths agent enabledPlugins version rules facts'.split(
    ' ',
  );
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(...PIECES, null, 1, true),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...CONFIG_KEYS), tie('value'), { maxKeys: 4 }),
  ),
}));
const jsonText = fc.oneof(
  json.map((value) => JSON.stringify(value)),
  text,
);

function isWithin(outer, { start, end }) {
  return outer.start <= start && start <= end && end <= outer.end;
}

test('the Markdown readers give ranges that lie in the text', { timeout: UNHURRIED }, () => {
  fc.assert(
    fc.property(fc.oneof(text, withFrontMatter), (source) => {
      const whole = { start: 0, end: source.length };
      const frontMatter = findFrontMatter(source);
      const document = parseMarkdown(source, frontMatter?.end);
      const inBlocks = document.allBlocks.flatMap((block) =>
        [...codeSpans(source, block), ...links(source, block)].map((found) => [block, found]),
      );
      const pairs = [
        ...[...document.allBlocks, ...document.sections].map((part) => [part.parent ?? whole, part]),
        ...inBlocks,
        ...(frontMatter ? findFields(source, frontMatter.yaml) : []).map((field) => [field, field.value]),
        ...findDirectives(source, document, new Lines(source)).map((directive) => [whole, directive]),
      ];
      for (const block of document.allBlocks) drawnTree(source, block);
      expect(pairs.filter(([outer, inner]) => !isWithin(outer, inner))).toEqual([]);
    }),
    seeded(),
  );
});

test('any bytes decode, and a stored file either opens or gives a clear error', { timeout: UNHURRIED }, () => {
  fc.assert(
    fc.property(
      fc.oneof(
        jsonText.map((source) => Buffer.from(source)),
        fc.uint8Array(),
      ),
      (bytes) => {
        expect(decodeText(bytes)).toBeTypeOf('string');
        for (const parse of [parseConfig, parseBaseline]) {
          try {
            expect(parse(bytes, 'file')).toBeTypeOf('object');
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
          }
        }
      },
    ),
    seeded(),
  );
});

const TEXT_FILES = [
  ...[
    'CLAUDE.md',
    'AGENTS.md',
    'GEMINI.md',
    'docs/a.md',
    'api/AGENTS.md',
    'README.md',
    'Makefile',
    '.gitignore',
    '.codex/config.toml',
  ],
  ...[
    '.claude/rules/a.md',
    '.claude/agents/a.md',
    '.claude/commands/a.md',
    '.cursor/rules/a.mdc',
    '.github/instructions/a.instructions.md',
  ],
  ...[
    '.claude/skills/a/SKILL.md',
    '.agents/skills/a/SKILL.md',
    '.gemini/agents/a.md',
    '.opencode/agents/a.md',
    '.github/agents/a.md',
  ],
];
const JSON_FILES = [
  'package.json',
  '.prettierrc',
  '.mcp.json',
  '.claude/settings.json',
  '.gemini/settings.json',
  'opencode.json',
  '.cursor/mcp.json',
];
const tree = fc.record(
  Object.fromEntries([...TEXT_FILES.map((name) => [name, content]), ...JSON_FILES.map((name) => [name, jsonText])]),
);

test('no tree breaks an audit, its report or its patch', { timeout: UNHURRIED }, () => {
  const box = sandbox({ 'src/index.ts': '' });
  fc.assert(
    fc.property(
      tree,
      fc.constantFrom(undefined, { on: 'folders' }, { on: 'library', folder: box.root }),
      (files, focus) => {
        box.write(files);
        const audit = runAudit(new Workspace({ root: box.root }), box.root, {
          focus,
          rules: { 'facts/*': 'on', 'skill/*': 'on' },
        });
        const { totals, findings } = toReport(audit);
        expect(Object.values(totals).every((total) => total === null || Number.isInteger(total))).toBe(true);
        expect(findings.filter(({ line, endLine, tokens }) => !(line >= 1 && endLine >= line && tokens >= 0))).toEqual(
          [],
        );
        expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(findings.length);
        expect(
          renderText({ audit, ...viewsOf(audit) }, { colors: colorsFor({}, {}), verbose: true, top: 5 }),
        ).not.toContain('\x1b');
        expect(planPatch(audit, { demote: true }).diff()).toBeInstanceOf(Buffer);
      },
    ),
    { ...seeded(0.04), endOnFailure: true },
  );
});
