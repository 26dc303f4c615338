import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from '../support/sandbox';

export const INSTRUCTIONS = '# Kiln\n\nFire the glaze at dawn.\nCool it for two days.\nNever open a hot kiln.\n';

/**
 * A stand-in for Claude Code that sends the user's and the project's CLAUDE.md, and logs all that it can see.
 * `change` is code that may alter `blocks` first; it runs only where there is a CLAUDE.md.
 */
function fakeAgent(log, change) {
  return `#!${process.execPath}
const fs = require('node:fs');
if (process.argv.includes('--version')) console.log('9.9.9 (fake)'), process.exit(0);
const read = (path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : undefined);
const config = process.env.CLAUDE_CONFIG_DIR ?? process.env.HOME + '/.claude';
let blocks = [config + '/CLAUDE.md', 'CLAUDE.md'].flatMap((path) => read(path) ?? []);
const top = /^.*\\/ctxtare-\\w{6}(?=\\/)/.exec(process.cwd())[0];
const files = fs.readdirSync(top, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const paths = files.map((entry) => (entry.parentPath ?? entry.path) + '/' + entry.name).filter((path) => !path.includes('/.git/'));
const seen = { top, args: process.argv.slice(2), env: process.env, files: Object.fromEntries(paths.map((path) => [path, read(path)])) };
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(seen) + '\\n');
if (fs.existsSync('CLAUDE.md')) { ${change} }
fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', {
  method: 'POST',
  body: JSON.stringify({
    model: 'fake-model',
    system: 'You help with code.\\nRun ' + process.pid + ' in ' + process.cwd(),
    messages: [{ role: 'user', content: [...blocks, 'hi'].map((text) => ({ type: 'text', text })) }],
    tools: [{ name: 'Read', description: 'Reads a file.' }],
  }),
});
`;
}

/** A repository, a temporary folder of its own and a fake agent. */
export function project(files = {}, change = '') {
  const box = sandbox({ 'CLAUDE.md': INSTRUCTIONS, ...files });
  const [temporary, bin, log] = ['tmp', 'bin', 'log'].map((name) => join(box.base, name));
  for (const folder of [temporary, bin]) mkdirSync(folder);
  box.env.TMPDIR = temporary;
  const program = join(bin, 'claude');
  writeFileSync(log, '');
  writeFileSync(program, fakeAgent(log, change));
  chmodSync(program, 0o755);
  const verify = (args = [], options = {}) => box.run(['verify', '--program', program, '--yes', ...args], options);
  const differences = () => JSON.parse(verify(['--json']).stdout).agents[0].differences;
  const starts = () =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...box, temporary, bin, program, verify, differences, starts };
}
