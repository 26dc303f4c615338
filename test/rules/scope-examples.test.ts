import { expect, test } from 'vitest';
import { ALL_PROSE, findingsOf } from '../support/audit';

const CODE = `\`\`\`ts\n${'const total = lines.reduce((sum, line) => sum + line.cents, 0);\n'.repeat(7)}\`\`\`\n`;
const RULE = 'Totals are added up in cents, and converted for display at the very end.\n\n';
const rulesFor = (text) =>
  findingsOf({ 'CLAUDE.md': `# Shop\n\nA shop with a payment page.\n\n${text}` }, 'scope/', ALL_PROSE).map(
    (found) => found.split(' ')[0],
  );

test('an example moves when prose states its rule, unless it forbids something or is a template', () => {
  expect(rulesFor(`## Money\n\n${RULE}${CODE}`)).toEqual(['scope/reference']);
  expect(rulesFor(`## Money\n\n${RULE}${CODE.replace('const', '// never use floats\nconst')}`)).toEqual([]);
  expect(rulesFor(`## Commit messages\n\n${RULE}${CODE}`)).toEqual([]);
});

test('a setup section moves only when its everyday command is taught elsewhere', () => {
  const setup = `## Setup\n\n\`\`\`sh\n${'./fetch-sample-catalogue --region all --with-images\n'.repeat(6)}npm run build\n\`\`\`\n`;
  expect(rulesFor(setup)).toEqual([]);
  expect(rulesFor(`${setup}\n## Commands\n\n- \`npm run build\`\n`)).toEqual(['scope/procedure']);
});
