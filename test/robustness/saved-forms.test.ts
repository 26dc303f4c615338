import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';

const INSTRUCTIONS =
  '# Café\n\n@docs/gone.md\n\n- Always use tabs for indentation.\n- Never use tabs for indentation.\n- Layout\n  - The cart is in `src/basket.ts`.\n';
const COMPOSED = 'men\u00fc';
const DECOMPOSED = 'menu\u0308';

function findingsFor(files, harness = 'claude') {
  return sandbox({ 'src/cart.ts': '', 'docs/money.md': 'Use cents.\n', ...files }).json(['--harness', harness])
    .findings;
}

test.each([
  ['CRLF', INSTRUCTIONS.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\ufeff${INSTRUCTIONS}`],
  ['tabs', INSTRUCTIONS.replace('  -', '\t-')],
  ['no final line break', INSTRUCTIONS.trimEnd()],
  ['decomposed accents', INSTRUCTIONS.normalize('NFD')],
])('%s: the findings of the clean file', (_, text) => {
  const places = findingsFor({ 'CLAUDE.md': text }).map(({ rule, line }) => `${rule}:${line}`);
  expect(places.sort()).toEqual(['conflict/contradiction:6', 'load/broken-import:3', 'stale/path:8']);
});

test('instructions whose lines end in a carriage return alone are not passed in silence', () => {
  const { stderr, status } = sandbox({ 'CLAUDE.md': INSTRUCTIONS.replaceAll('\n', '\r') }).run();
  expect(stderr).toMatch(/CLAUDE\.md.*carriage return alone/);
  expect(status).toBe(2);
});

test.each([
  ['---\rname: ship\rdescription: Use when it is due.\r---\rBody.\r', 'carriage return alone'],
  ['---\nname: ship\ndescription: Use when it is \x1b[1mdue.\n---\nBody.\n', 'U+001B'],
])('the rejection of the skill %j names its cause', (text, cause) => {
  expect(findingsFor({ '.agents/skills/ship/SKILL.md': text }, 'codex')).toContainEqual(
    expect.objectContaining({ rule: 'load/rejected', message: expect.stringContaining(cause) }),
  );
});

// Other systems' disks may take the two spellings for one name.
test.runIf(process.platform === 'linux').each([
  ['claude', 'CLAUDE.md', COMPOSED, DECOMPOSED],
  ['claude', 'CLAUDE.md', DECOMPOSED, COMPOSED],
  ['gemini', 'GEMINI.md', COMPOSED, DECOMPOSED],
  ['copilot', 'AGENTS.md', COMPOSED, DECOMPOSED],
])('%s: an import in %s of %s, which is %s on disk, names the cause', (harness, name, written, onDisk) => {
  const files = { [name]: `@${written}/${written}.md\n`, [`${onDisk}/${onDisk}.md`]: 'Use grams.\n' };
  expect(findingsFor(files, harness).filter(({ rule }) => rule.startsWith('load/'))).toMatchObject([
    { rule: 'load/ignored-import', message: expect.stringContaining('NFC against NFD') },
  ]);
});

test.each([COMPOSED, DECOMPOSED, '菜单', 'सूची'])('a missing import of docs/%s.md is found', (name) => {
  expect(findingsFor({ 'AGENTS.md': `@docs/${name}.md\n` }, 'copilot')).toMatchObject([{ rule: 'load/broken-import' }]);
});

test.each([
  [COMPOSED, DECOMPOSED, true],
  [DECOMPOSED, COMPOSED, true],
  [COMPOSED, 'drinks', false],
])('a scope in %s over a folder %s names the accents only where they are the cause', (written, onDisk, isCause) => {
  const box = sandbox({
    '.claude/rules/menu.md': `---\npaths:\n  - "src/${written}/*.ts"\n---\nPrices are in cents.\n`,
    [`src/${onDisk}/tea.ts`]: '',
  });
  const { findings } = box.json(['--harness', 'claude']);
  expect(findings.map(({ rule, help }) => [rule, help.includes('NFD')])).toEqual([['stale/glob', isCause]]);
});

test('a no-break space does not hide a stock sentence', () => {
  const text = '# Shop\n\nThis\u00a0file gives guidance to coding\u00a0agents in this repo.\n\nPrices are in cents.\n';
  expect(findingsFor({ 'CLAUDE.md': text }).map(({ rule }) => rule)).toEqual(['redundant/boilerplate']);
});

test('a cited or excluded path holds in either form of its accents', () => {
  const findings = findingsFor({
    'CLAUDE.md': `The cart is in \`src/${COMPOSED}.ts\`.\n`,
    [`src/${DECOMPOSED}.ts`]: '',
    '.claude/skills/ship/SKILL.md': `---\nname: ship\ndescription: Ships the menu. Use when a release is due.\n---\nRead [it](references/${COMPOSED}.md).\n`,
    [`.claude/skills/ship/references/${DECOMPOSED}.md`]: '',
    [`${DECOMPOSED}/CLAUDE.md`]: '@gone.md\n',
    'ctxtare.config.json': JSON.stringify({ exclude: [`${COMPOSED}/**`] }),
  });
  expect(findings).toEqual([]);
});

test.each([
  ['description:\u00a0Reviews orders.', 'a no-break space'],
  ['\u200bdescription: Reviews orders.', 'an invisible character'],
  ['\u001b[32mdescription: Reviews orders.\u001b[0m', 'a colour code'],
])('a subagent that is rejected for the pasted line %j gets its cause', (line, cause) => {
  const box = sandbox({ '.claude/agents/clerk.md': `---\nname: clerk\n${line}\ntools: Read\n---\nRead first.\n` });
  expect(box.json().findings).toMatchObject([
    { rule: 'load/rejected', line: 3, message: expect.stringContaining(cause) },
  ]);
});

test.each([
  [DECOMPOSED, COMPOSED, true],
  [COMPOSED, DECOMPOSED, true],
  [COMPOSED, COMPOSED, false],
  [COMPOSED, 'tea', false],
])(
  'claudeMdExcludes with %s over a rule %s names the accents only where they are the cause',
  (written, onDisk, isCause) => {
    const box = sandbox({
      '.claude/settings.json': JSON.stringify({ claudeMdExcludes: [`**/${written}.md`] }),
      [`.claude/rules/${onDisk}.md`]: 'Prices are in cents.\n',
    });
    expect(box.json().unmeasured.some(({ reason }) => reason.includes('NFD'))).toBe(isCause);
  },
);
