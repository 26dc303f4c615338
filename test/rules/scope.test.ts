import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/text/ranges';
import { ALL_PROSE, auditTree, findingsOf } from '../support/audit';

const FILES = Object.fromEntries(
  [...'abcdefgh']
    .map((name) => `engine/${name}.ts`)
    .concat('billing/invoice.ts', 'billing/credit.ts', 'db/report.sql')
    .map((path) => [path, '']),
);
const STEPS =
  '1. Raise the version in the installer and the manifest.\n2. Tag it and wait for the signed build.\n3. Upload the archive to the mirror and announce it.\n4. Close the milestone, and open the next one with the tickets that are left.\n';
const FACTS =
  '- An invoice is immutable once it has a number; a correction is a credit note.\n- Each line is rounded before the total is added up.\n';

function moves(text, options = {}, name = 'CLAUDE.md') {
  return auditTree({ ...FILES, [name]: text }, { ...ALL_PROSE, ...options })
    .findings.filter(({ rule }) => rule.startsWith('scope/'))
    .map(({ file, proposal, harnesses }) => ({
      ...proposal.destination,
      text: textOf(file.text, proposal.ranges),
      harnesses,
    }));
}

describe.each([
  ['LF', (text) => text],
  ['CRLF and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, encode) => {
  test.each([
    [`## Release process\n\n${STEPS}`, { to: 'procedure' }],
    [`## How to cut a release\n\n${STEPS}`, { to: 'procedure' }],
    [`## Выпуск версии\n\n${STEPS}`, { to: 'procedure' }],
    [`## Adding a New Carrier\n\n${STEPS}`, { to: 'procedure' }],
    [`## 账单 (billing/)\n\n${FACTS}`, { to: 'folder', folder: 'billing' }],
    [`## Billing\n\nIt starts in \`billing/invoice.ts\`.\n\n${FACTS}`, { to: 'folder', folder: 'billing' }],
    [`## Rules for \`*.sql\` files\n\n${FACTS}`, { to: 'files', globs: ['**/*.sql'] }],
  ])('finds where %j belongs', (text, destination) => expect(moves(encode(text))).toMatchObject([destination]));

  test.each([
    ['the main folder', `## Working in \`engine/\`\n\n${FACTS}`],
    ['the main language', `## TypeScript conventions\n\n${FACTS}`],
    ['a kind of file that is not there', `## Terraform\n\n${FACTS}`],
    ['a folder that is not there', `## Working in \`ledger/\`\n\n${FACTS}`],
    ['an everyday task', `## Adding a new feature\n\n${STEPS}`],
    ['commit rules', `## Commit messages\n\n${STEPS}`],
    ['publishing that is no release', `## Publishing a message\n\n${STEPS}`],
    ['an agent as the subject', `## Gemini provider\n\n${FACTS}`],
    ['a section under a prohibition', `## Never do these\n\n### Deployment\n\n${STEPS}`],
    [
      'commands under a setup heading',
      `## Setup\n\n\`\`\`sh\nnpm ci  # ${'installs the packages, '.repeat(6)}\nnpm test\n\`\`\`\n`,
    ],
  ])('leaves %s resident', (_, text) => expect(moves(encode(text))).toEqual([]));

  test.each([
    'Never push a tag unless asked.',
    'Run the linter before committing.',
    '禁止直接推送到主分支。',
    '@docs/keys.md',
  ])('leaves %j and its heading out of a move', (rule) => {
    const [move] = moves(encode(`## Releasing\n\n${rule}\n\n${STEPS}`));
    expect(move.text.replaceAll('\r', '')).toBe(STEPS);
  });
});

test('a section for one agent is a finding for the others only', () => {
  const text = `## Codex-specific notes\n\n${FACTS}`;
  expect(moves(text, { harnesses: ['codex', 'claude'] }, 'AGENTS.md')).toMatchObject([
    { to: 'agent', harness: 'codex', harnesses: ['claude'] },
  ]);
  expect(moves(text, { harnesses: ['codex'] }, 'AGENTS.md')).toEqual([]);
});

test('nothing moves out of a private file, or to the folder that the agent starts in', () => {
  expect(moves(`## Releasing\n\n${STEPS}`, {}, 'CLAUDE.local.md')).toEqual([]);
  expect(moves(`## Working in \`billing/\`\n\n${FACTS}`, { cwd: 'billing' })).toEqual([]);
});

describe('scope/hidden-read', () => {
  const reads = (text) => findingsOf({ 'CLAUDE.md': text, 'docs/guide.md': FACTS }, 'scope/hidden-read');

  test.each([
    ['You must read [the guide](docs/guide.md) before doing anything.\n', 1],
    ['At the start of every session, read:\n\n- `docs/guide.md`\n', 3],
    ['## Required reading\n\n- docs/guide.md\n', 3],
    ['开始前必须阅读 docs/guide.md。\n', 1],
  ])('finds %j', (text, line) => expect(reads(text)).toEqual([`scope/hidden-read CLAUDE.md:${line}`]));

  test("passes over a read of another agent's guide", () => {
    const files = { 'AGENTS.md': 'Always read CLAUDE.md first.\n', 'CLAUDE.md': FACTS };
    expect(findingsOf(files, 'scope/hidden-read', { harnesses: ['codex'] })).toHaveLength(1);
    expect(findingsOf(files, 'scope/hidden-read', { harnesses: ['codex', 'claude'] })).toEqual([]);
  });

  test.each([
    'Always read docs/guide.md before changing a price.\n',
    'If a test fails, read docs/guide.md first.\n',
    '## Billing work\n\nRead docs/guide.md first.\n',
    'See docs/guide.md for more.\n',
    'Always read docs/gone.md first.\n',
    'Always read @docs/guide.md first.\n',
  ])('passes over %j', (text) => expect(reads(text)).toEqual([]));

  test('counts the file that is read, and no waste', () => {
    const tokensFor = (guide) =>
      auditTree({ 'CLAUDE.md': 'Always read docs/guide.md first.\n', 'docs/guide.md': guide }).findings[0];
    expect(tokensFor(FACTS.repeat(10)).tokens).toBeGreaterThan(tokensFor(FACTS).tokens * 9);
    expect(tokensFor(FACTS).proposal).toBeUndefined();
  });
});

test.each(['{What to do for a release}', '[What to do for a release]'])(
  'a heading over the blank %s moves nothing',
  (blank) => {
    const under = (opening) => moves(`# Shop\n\n## Releasing\n\n${opening}\n\n${STEPS}`);
    expect(under('It takes an hour.')).toHaveLength(1);
    expect(under(blank)).toEqual([]);
  },
);
