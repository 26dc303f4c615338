import { expect, test } from 'vitest';
import { auditTree, findingsOf } from '../support/audit';

const TOKEN = ['ghp', 'Zr4Tq9LmW2xK7vBn5HcJ8dYs3FgP6aUe1NiO'].join('_');

test('the finding marks the value and never holds it', () => {
  const { findings } = auditTree({ 'AGENTS.md': `\ufeff# Deploy\r\n\r\n\`\`\`sh\r\nexport T=${TOKEN}\r\n\`\`\`\r\n` });
  const { file, range, proposal, ...reported } = findings.find(({ rule }) => rule === 'secret/credential');
  expect(reported).toMatchObject({ severity: 'error', line: 4, column: 10, endColumn: 10 + TOKEN.length });
  expect(JSON.stringify(reported)).not.toContain(TOKEN.slice(4, 12));
});

test("imports, the user's files and a skill's description are resident", () => {
  const files = {
    'CLAUDE.md': '@docs/a.md\n',
    'docs/a.md': '@b.md\n',
    'docs/b.md': `Use ${TOKEN}\n`,
    '~/.claude/CLAUDE.md': `Mine is ${TOKEN}\n`,
    '.claude/skills/ship/SKILL.md': `---\ndescription: Use when shipping with ${TOKEN}\n---\n`,
  };
  expect(findingsOf(files, 'secret/')).toEqual([
    'secret/credential .claude/skills/ship/SKILL.md:2',
    'secret/credential docs/b.md:1',
    'secret/credential ~/.claude/CLAUDE.md:1',
  ]);
});

test('placeholders and text that is not sent give nothing', () => {
  const text = `API_KEY=your-key-here\npostgres://app:password@localhost/db\n\n<!-- ${TOKEN} -->\n`;
  expect(findingsOf({ 'CLAUDE.md': text, '.env': `T=${TOKEN}\n` }, 'secret/')).toEqual([]);
});
