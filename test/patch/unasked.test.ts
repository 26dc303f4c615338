import { describe, expect, test } from 'vitest';
import CASES from '../../fixtures/unasked-patches.json';
import { planPatch } from '../../src/patch';
import { makePlan } from '../../src/patch/plan';
import { ALL_PROSE, auditOf, auditTree } from '../support/audit';
import { notes } from '../support/files';
import { sandbox } from '../support/sandbox';
import { patched } from './support';

function demoted({ files, git = [] }, options = {}) {
  const box = sandbox(files);
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message', 'first');
  for (const args of git) box.git(...args);
  return planPatch(auditOf(box, { harnesses: ['claude'], ...ALL_PROSE }), { demote: true, ...options });
}

test.each(CASES.filter(({ goes }) => !goes))('nothing changes unasked: $name', (own) => {
  const { changes, outcome } = demoted(own);
  expect(changes).toEqual([]);
  if (own.stillReported) expect(outcome.findings.map(({ message }) => message).join()).toContain(own.stillReported);
});

test.each(CASES.filter(({ goes }) => goes))('it leaves unasked: $name', ({ files, goes }) => {
  const { read, changes } = patched(files, { demote: true });
  expect(read('CLAUDE.md')).not.toContain(goes);
  expect(changes).toHaveLength(1);
  expect(read(changes[0].destination.path)).toContain(goes);
});

test.each([
  ['patch moves shared text where git ignores it', ['docs/agents/releasing.md']],
  ['patch overwrites a file outside a sparse checkout', []],
])('a named rule moves its finding, but only where git keeps it: %s', (name, paths) => {
  const { changes } = demoted(
    CASES.find((own) => own.name === name),
    { only: ['scope'] },
  );
  expect(changes.map(({ destination }) => destination.path)).toEqual(paths);
});

describe('a tour', () => {
  const NAMES = ['cart', 'tax', 'stock', 'mail', 'search', 'login', 'coupon', 'report'];
  const CODE = Object.fromEntries(NAMES.map((name) => [`src/${name}.ts`, '']));
  const rows = (names) =>
    names
      .map((name) => `- \`src/${name}.ts\`: the ${name} screens of the shop, with their forms and queries\n`)
      .join('');
  const shop = (tour) => ({ ...CODE, 'CLAUDE.md': `# Shop\n\nPrices are in cents.\n\n## Key files\n\n${tour}` });

  test('moves whole, and its heading names the file and the occasion', () => {
    const { read } = patched(shop(rows(NAMES)), { demote: true });
    expect(read('CLAUDE.md')).toBe(shop('Key files: see `docs/agents/key-files.md`.\n')['CLAUDE.md']);
    expect(read('docs/agents/key-files.md')).toBe(`## Key files\n\n${rows(NAMES)}`);
  });

  test.each([
    ['it is short', rows(NAMES.slice(0, 4))],
    ['a row forbids', `${rows(NAMES)}- \`src/tax.ts\`: the rates, never edit\n`],
    ['a row gives an order', `${rows(NAMES)}- \`src/tax.ts\` - Put each new rate in this table\n`],
    ['a row leads to a guide', `${rows(NAMES)}- \`src/\`: all of them, see \`src/AGENTS.md\`\n`],
    ['it is in a script whose orders cannot be read', rows(NAMES).replaceAll('screens', 'экраны')],
    ['a remark follows it', `${rows(NAMES)}\nAll of them ship to users.\n`],
    ['a paragraph obliges', `${rows(NAMES)}\nNew screens must be registered.\n`],
  ])('stays whole, as a suggestion, when %s', (_, tour) => {
    const { changes, omissions } = makePlan(auditTree(shop(tour), ALL_PROSE), { demote: true });
    expect(changes).toEqual([]);
    expect(omissions).toMatchObject([{ rule: 'redundant/file-tour', reason: 'it needs your choice' }]);
  });

  test('opens no docs folder beside doc', () => {
    const { read } = patched({ ...shop(rows(NAMES)), 'doc/shop.txt': '' }, { demote: true });
    expect(read('CLAUDE.md')).toContain('see `agent-docs/key-files.md`.');
  });

  test('stays when it is under 200 tokens for its reader, however many bytes it has', () => {
    const { 'CLAUDE.md': text } = shop(rows(NAMES));
    const { omissions } = makePlan(auditTree({ ...CODE, 'AGENTS.md': text }, { harnesses: ['codex'] }), {
      demote: true,
    });
    expect(omissions).toMatchObject([{ rule: 'redundant/file-tour', reason: 'it needs your choice' }]);
  });

  test('stays when the tour beside it has to', () => {
    const tours = `### Back\n\n${rows(NAMES)}\n### Front\n\n${rows(NAMES.slice(0, 3)).replaceAll('screens', 'pages')}`;
    expect(patched(shop(`Screens must be registered.\n\n${tours}`), { demote: true }).changes).toEqual([]);
  });

  test('stays when its file would be only a pointer', () => {
    expect(patched({ ...CODE, 'CLAUDE.md': `## Key files\n\n${rows(NAMES)}` }, { demote: true }).changes).toEqual([]);
  });
});

test('a repeated section is not deleted in part', () => {
  const sample = `\`\`\`js\n${'history.urls(); // the pages that were opened\n'.repeat(3)}\`\`\``;
  const closing = 'All the other helpers of the history are listed in the reference, with a sample for each of them.';
  const section = `## History\n\n${sample}\n\n${closing}\n`;
  const { read } = patched({ 'CLAUDE.md': `# Shop\n\n${section}\n${section}` });
  const count = (text) => read('CLAUDE.md').split(text).length - 1;
  expect(count(closing)).toBe(count(sample));
});

test('an installed skill is left to its installer', () => {
  const files = {
    '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Use to ship #1 releases.\n---\nGo.\n',
  };
  expect(patched(files).changes).toHaveLength(1);
  expect(patched({ ...files, 'skills-lock.json': '{"skills":{"ship":{}}}' }).changes).toEqual([]);
});

describe('history', () => {
  const log = Array.from(
    { length: 9 },
    (_, at) => `- 2025-03-0${at + 1}: moved the till of branch ${at} to the new ledger tables\n`,
  ).join('');
  const shop = (extra) => ({ 'CLAUDE.md': `# Shop\n\nPrices are in cents.\n\n## Recent changes\n\n${log}${extra}` });

  test('is archived whole, behind a pointer', () => {
    const { read } = patched(shop(''), { demote: true });
    expect(read('CLAUDE.md')).toBe(
      '# Shop\n\nPrices are in cents.\n\n## Recent changes\n\nRecent changes: past work, recorded in `docs/agents/archive/recent-changes.md`.\n',
    );
    expect(read('docs/agents/archive/recent-changes.md')).toBe(`## Recent changes\n\n${log}`);
  });

  test.each(['- [ ] The till of the harbour branch\n', '- 2025-03-10: tills must now round down\n'])(
    'stays with %j',
    (entry) => {
      expect(patched(shop(entry), { demote: true }).changes).toEqual([]);
    },
  );

  const body = (index) => `\n\n${notes(6, index * 10)}\n`;
  const archivedOf = (titles) => {
    const text = titles.map((title, index) => `## ${title}${body(index)}`).join('');
    return planPatch(auditTree({ 'CLAUDE.md': `# Shop\n\nPrices are in cents.\n\n${text}` }), {
      demote: true,
    }).changes.filter(({ destination }) => destination).length;
  };

  test.each([
    [['Sprint 3 ✅', 'Week 4 - DONE'], 1],
    [['Vouchers (2025-03-01)', 'Refunds (PR #41)'], 1],
    [['Vouchers (2025-03-01)', 'Refunds'], 0],
    [['Vouchers (2025-03-01)', 'Refunds (PR #41)', 'Tills must round (PR #42)'], 0],
    [['Definition of done', '✅ Do'], 0],
    [['Lessons (2025-03)', 'Decisions (2025-04)'], 0],
  ])('under the headings %j makes %i archives', (titles, count) => {
    expect(archivedOf(titles)).toBe(count);
  });
});

test("a repeat of another agent's main file stays, and one of an import goes", () => {
  const own = `# Shop\n\n${notes(12, 20)}\n## Queues\n\n${notes(4)}`;
  const other = `## Queues\n\n${notes(4)}\n## Tills\n\n${notes(12, 40)}`;
  const deletedIn = (files, only) => planPatch(auditTree(files), { only }).changes.map(({ path }) => path);
  const copilot = { '.github/copilot-instructions.md': own, 'CLAUDE.md': other };
  expect([deletedIn(copilot), deletedIn(copilot, ['redundant/repeat'])]).toEqual([
    [],
    ['.github/copilot-instructions.md'],
  ]);
  expect(deletedIn({ 'CLAUDE.md': `@AGENTS.md\n\n${own}`, 'AGENTS.md': other })).toEqual(['CLAUDE.md']);
});

test('no repair switches a safeguard off unasked', () => {
  const agent = (mode) => ({
    '.claude/agents/fix.md': `---\nname: fix\ndescription: Fixes.\npermission-mode: ${mode}\n---\nFix.\n`,
  });
  expect(patched(agent('plan')).read('.claude/agents/fix.md')).toContain('permissionMode: plan');
  expect(patched(agent('bypassPermissions')).changes).toEqual([]);
});

test('one labelled list is not deleted from among others', () => {
  const files = Object.fromEntries(
    ['cart', 'tax', 'stock'].map((name) => [`tests/unit/services/${name}-service.test.ts`, '']),
  );
  const tests = `**Tests:**\n\n${Object.keys(files)
    .map((path) => `- \`${path}\`\n`)
    .join('')}`;
  const changesIn = (text) =>
    patched({ ...files, 'CLAUDE.md': `# Shop\n\nPrices are in cents.\n\n## Project structure\n\n${text}` }).changes;
  expect(changesIn(tests)).toHaveLength(1);
  expect(changesIn(`**Queues:**\n\n- One drains at night.\n\n${tests}`)).toEqual([]);
});
