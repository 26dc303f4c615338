import { expect, test } from 'vitest';
import { textOf } from '../../src/text/ranges';
import { ALL_PROSE, auditTree } from '../support/audit';

const filesCalled = (paths) => Object.fromEntries(paths.map((path) => [path, '']));
const FILES = filesCalled([
  ...[...'abcdefghijkl'].map((name) => `engine/${name}.ts`),
  ...['air', 'sea', 'road'].flatMap((name) => [`tariffs/${name}.yaml`, `rates/${name}.ts`]),
  ...['script/seed.sh', 'hack/seed.sh', 'billing/seed.sh', '.github/workflows/gate.yml'],
]);
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('');
const FACTS = numbered(5, (n) => `- Parcels of class ${n} travel on pallets of their own, with a seal on each side.\n`);
const CODE = `\`\`\`yaml\n${numbered(12, (n) => `field${n}: the value that the carrier expects here\n`)}\`\`\`\n`;
const PROSE = 'Each carrier is described by a short header, which the poller reads at start.\n\n';

function moved(text, files = {}) {
  return auditTree({ ...FILES, ...files, 'CLAUDE.md': `# Shop\n\nAn online shop.\n\n${text}` }, ALL_PROSE)
    .findings.filter(({ proposal }) => proposal?.action === 'move')
    .map(({ file, proposal }) => textOf(file.text, proposal.ranges))
    .join('');
}

test.each([
  ['a folder of scripts', (folder) => `## Seeding (\`${folder}/\`)\n\n${FACTS}`, 'script', 'billing'],
  [
    'checks that all work has to pass',
    (verb) => `## In \`.github/workflows/\`\n\nThey ${verb}.\n\n${FACTS}${FACTS.replaceAll('seal', 'label')}`,
    'must pass',
    'are slow',
  ],
  [
    'a block that is the required form',
    (word) => `## Carrier ${word}\n\n${PROSE}${CODE}`,
    'requirements',
    'descriptors',
  ],
  ['a duty in the middle of other work', (what) => `## Adding ${what}\n\n${FACTS}`, 'third-party code', 'a carrier'],
  [
    'a procedure no longer than its listing',
    (count) => `## Releasing\n\n${numbered(count, (n) => `${n}. Sign the archive for mirror ${n}.\n`)}`,
    4,
    9,
  ],
  [
    'a one-line note in another script',
    (count) => `## 发布流程\n\n- ${'先给安装包签名再上传到镜像站。'.repeat(count)}\n`,
    6,
    20,
  ],
  [
    'a tree with a rule on layers',
    (gloss) =>
      `\`\`\`\nengine/  # ${gloss}\n${[...'abcd'].map((name) => `├── ${name}.ts  # prices one kind of freight\n`).join('')}\`\`\`\n`,
    'no network calls here',
    'the sums',
  ],
])('%s stays', (_, write, staying, going) => {
  expect(moved(write(staying))).toBe('');
  expect(moved(write(going))).not.toBe('');
});

test.each([
  ['an order that a change elsewhere sets off', '- Keep the samples updated when changing a handler.\n'],
  ['an order that closes the file', '\nThousands of shops depend on this, so changes should be small.\n'],
])('%s is left out of the move', (_, order) => {
  expect(moved(`## Deployment\n\n${FACTS}${order}`)).toBe(FACTS);
});

test('the kind of file that a repository collects is no minority', () => {
  const text = `## Markdown files\n\n${FACTS}`;
  const pages = (count) => filesCalled(Array.from({ length: count }, (_, index) => `guides/${index}.md`));
  expect(moved(text, pages(60))).toBe('');
  expect(moved(text, pages(3))).toBe(text);
});

test('a heading in a template that an inner fence closed early heads no section', () => {
  const template = '```markdown\n# Name\n\n```sh\nrun it\n```\n\n## Troubleshooting\n\n{What goes wrong}\n```\n\n';
  expect(moved(`## Guides\n\n${template}${FACTS}\n\`\`\`sh\nzip it\n\`\`\`\n`)).toBe('');
});

test('the last step goes with its procedure', () => {
  const text = `## Releasing\n\n${numbered(7, (n) => `${n}. Sign the archive for mirror ${n}.\n`)}8. Look it over before committing.\n`;
  expect(moved(text)).toBe(text);
});

test('nothing moves out of a file that a generator writes', () => {
  const text = `## Deployment\n\n${FACTS}`;
  expect(moved(text, { '.rulesync/rules/main.md': text })).toBe('');
  expect(moved(text)).toBe(text);
});
