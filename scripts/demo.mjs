// Writes the invented shop of the README's examples into a new folder, as a git repository with one commit.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const [folder] = process.argv.slice(2);
if (!folder || existsSync(folder)) {
  console.error('usage: node scripts/demo.mjs FOLDER, which must not exist yet');
  process.exit(2);
}

const files = JSON.parse(readFileSync(new URL('../fixtures/demo.json', import.meta.url), 'utf8'));
for (const [name, text] of Object.entries(files)) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const settings = ['user.name=demo', 'user.email=demo@example.com', 'commit.gpgSign=false'].flatMap((one) => [
  '-c',
  one,
]);
const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: folder, stdio: 'inherit' });
git('init', '--quiet', '--initial-branch=main');
git('add', '--force', '.');
git('commit', '--quiet', '--message', 'Open the shop');
