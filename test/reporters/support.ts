import demo from '../../fixtures/demo.json';
import { sandbox } from '../support/sandbox';

export const DEMO = demo;

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'Zk3Qw9Lm2Xv7Bn4Rt8Yp1Hs6Jd5Fg0CaUeIo'].join('_');
export const KEY_LINE = 'q8Zr3Lw9Tn2Vb7Xk4Mj6Hd1Fs5Gp0YcRu8Ea3Oi9Wl2Nt7Bv4Kx6Jm1Dh5Sf0PgC';
const KEY = ['BEGIN', 'END'].map((edge) => `-----${edge} RSA PRIVATE KEY-----`).join(`\n${KEY_LINE}\n${KEY_LINE}\n`);

export const MARKUP =
  '</p></style><script>alert(1)</script><img src=x onerror=alert(1)> [link](https://example.invalid) @someone #12 www.example.invalid `|` {0} %0A \u001b[31m \u202e';
export const ODD_FOLDER =
  process.platform === 'win32' ? "a, b%0A #1 @x [é](y) '&" : 'a, b%0A #1 @x [é](y) "><img src=x>|`\n::error::##[group]';

export function skill(name, description = `Files ${name} forms. Use when asked to file ${name}.`, body = 'Do it.') {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
}

/** Markup, commands and credentials in every place from which a report quotes. */
export const HOSTILE = {
  'CLAUDE.md': `# One\n\n## ${MARKUP}\n\nText. ${MARKUP}\n\n## Use ${TOKEN}\n\n${KEY}\n\n@docs/gone.md with ${TOKEN}\n`,
  [`.claude/rules/${ODD_FOLDER}/a.md`]: '---\nglobs: src/**\n---\nKeep it short.\n',
  '.claude/skills/one/SKILL.md': skill(JSON.stringify(MARKUP), 'Files forms. Use when asked.', MARKUP),
  '.mcp.json': JSON.stringify({ mcpServers: { [MARKUP]: { command: 'none', env: { PIN: 'settings-only' } } } }),
};

export function manySkills(count, folder = 'skills') {
  const body = 'A line of the procedure, of a usual length for one.\n'.repeat(150);
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${folder}/form-${index}/SKILL.md`,
      skill(`Form_${index}`, `Files form ${index}. Use when asked for it.`, body),
    ]),
  );
}

export function commit(box, message = 'Change') {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message', message);
  return box.git('rev-parse', 'HEAD').trim();
}

/** The demo, and on top of HEAD one import mended and another broken. */
export function changedDemo() {
  const box = sandbox(DEMO);
  commit(box);
  box.write({ 'CLAUDE.md': DEMO['CLAUDE.md'].replace('@docs/payment.md', '@docs/payments.md\n@docs/returns.md') });
  return box;
}

/** The arguments for each kind of audit of the demo. */
export const KINDS = Object.entries({
  repository: [],
  'every agent': ['--harness', 'all'],
  files: ['CLAUDE.md', '.claude/skills/add-tea'],
  library: ['--registry'],
  folders: ['--cwd', 'all'],
}).flatMap(([kind, args]) => [
  [kind, args],
  [`${kind}, compared`, [...args, '--compare', 'HEAD']],
]);
