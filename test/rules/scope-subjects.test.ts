import { expect, test } from 'vitest';
import { findingsOf } from '../support/audit';

const NOTES = Array.from(
  { length: 6 },
  (_, at) => `- Stage ${at + 1} compares the ledger with the statement of the bank.\n`,
).join('');
const CODE = `\`\`\`ts\n${'const total = lines.reduce((sum, line) => sum + line.cents, 0);\n'.repeat(7)}\`\`\`\n`;
const RULE = 'Totals are added up in cents, and converted for display at the very end.\n\n';
const sources = (folder, count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/${at}.ts`, '']));
const FILES = { ...sources('src/cart', 12), ...sources('src/vouchers', 2), ...sources('src/hooks', 2) };
const rulesFor = (text, more = {}) =>
  findingsOf({ ...FILES, 'CLAUDE.md': `# Shop\n\nA shop with a payment page.\n\n${text}`, ...more }, 'scope/').map(
    (found) => found.split(' ')[0],
  );

test.each(['Voucher development', 'Docker', 'useBasket'])('"%s" is a narrow subject', (title) => {
  expect(rulesFor(`## ${title}\n\n${NOTES}`)).toEqual(['scope/topic']);
});

test.each([
  ['most of the source', 'Cart development'],
  ['what the project is about', 'Payments'],
  ['what most tasks touch', 'Hooks'],
  ['an order', 'Always run tests in Docker'],
  ['no known subject', 'Tone of voice'],
])('a heading that names %s stays', (_, title) => {
  expect(rulesFor(`## ${title}\n\n${NOTES}`)).toEqual([]);
});

test('a rule file can be on one subject from its title on', () => {
  expect(rulesFor('', { '.claude/rules/a.md': `# Docker\n\n${NOTES}` })).toEqual(['scope/topic']);
});

test('an example moves when prose states its rule, unless it forbids something or is a template', () => {
  expect(rulesFor(`## Money\n\n${RULE}${CODE}`)).toEqual(['scope/example']);
  expect(rulesFor(`## Money\n\n${RULE}${CODE.replace('const', '// never use floats\nconst')}`)).toEqual([]);
  expect(rulesFor(`## Commit messages\n\n${RULE}${CODE}`)).toEqual([]);
});

test('a setup section moves only when its everyday command is taught elsewhere', () => {
  const setup = `## Setup\n\n\`\`\`sh\n${'./fetch-sample-catalogue --region all --with-images\n'.repeat(6)}npm run build\n\`\`\`\n`;
  expect(rulesFor(setup)).toEqual([]);
  expect(rulesFor(`${setup}\n## Commands\n\n- \`npm run build\`\n`)).toEqual(['scope/procedure']);
});
