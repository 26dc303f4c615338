/** Runs the main jobs with this Node and, under Wine, with Windows' Node, and compares the results. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createPatch } from 'diff';
import { buildSync } from 'esbuild';
import demo from '../../fixtures/demo.json';
import { writeFiles } from '../bench/growth-trees';
import { CLI } from '../bench/timing';

const onDrive = (path: string) => `Z:${resolve(path).replaceAll('/', '\\')}`;

function compare(windowsNode: string, base: string): void {
  const root = join(base, 'tea shop');
  const env = { PATH: process.env.PATH, HOME: base, WINEPREFIX: join(base, 'wine'), WINEDEBUG: '-all' };
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: root, env, stdio: 'ignore' });
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'node', args: ['-p', '"a & b"'] }] }] };
  writeFiles(root, [
    ...Object.entries(demo),
    ['web/CLAUDE.md', 'Größe first.\r\n\r\n@../docs/gone.md\r\n'],
    ['.git/HEAD', ''],
  ]);
  writeFiles(base, [
    ['home/.claude/CLAUDE.md', 'Answer briefly.\n'],
    ['home/.claude/settings.json', JSON.stringify({ hooks })],
  ]);
  writeFiles(base, [['home/.gemini/tmp/shop/memory/MEMORY.md', 'The kettle is slow.\n']]);
  const registerWithGemini = (path: string) =>
    writeFiles(base, [['home/.gemini/projects.json', JSON.stringify({ projects: { [path]: 'shop' } })]]);
  registerWithGemini(root);
  run(process.execPath, CLI, '--baseline', '../baseline.json');
  writeFiles(root, [['.claude/rules/new.md', 'Weigh tea in grams.\n\n@weights.md\n']]);

  const jobs = join(base, 'jobs.cjs');
  buildSync({ entryPoints: [join(__dirname, 'jobs.ts')], bundle: true, platform: 'node', outfile: jobs });
  // Wine has no git, so this side goes without it too.
  mkdirSync(join(base, 'bin'));
  symlinkSync(process.execPath, join(base, 'bin/node'));
  run('env', `PATH=${join(base, 'bin')}`, 'node', jobs, CLI, '../linux.json');
  // Under Wine, Node starts only as Windows 10, and only with all three streams redirected.
  const call = `node "${onDrive(jobs)}" "${onDrive(CLI)}" ..\\windows.json < NUL > ..\\log.txt 2>&1`;
  writeFiles(base, [['jobs.bat', `set PATH=${onDrive(join(windowsNode, '..'))};%PATH%\r\n${call}\r\nexit 0\r\n`]]);
  registerWithGemini(onDrive(root).toLowerCase());
  run('wine', 'winecfg', '-v', 'win10');
  run('wine', 'cmd', '/c', onDrive(join(base, 'jobs.bat')));
  run('wineserver', '-w');
  console.log(readFileSync(join(base, 'log.txt'), 'utf8'));

  const [linux, windows] = ['linux', 'windows'].map((name) =>
    JSON.parse(readFileSync(join(base, `${name}.json`), 'utf8')),
  );
  const linesOf = (result: unknown) => JSON.stringify(result, null, 2).replaceAll('\\n', '\n');
  for (const job of Object.keys(linux)) {
    const [expected, actual] = [linesOf(linux[job]), linesOf(windows[job])];
    // Two runs that fail alike prove nothing.
    const didWork =
      job === 'editor' ? expected.includes('docs/unsaved.md') : linux[job].status < 2 && linux[job].stdout;
    if (!didWork) console.log(`${job}: no result on Linux\n${expected}`);
    else if (expected !== actual) console.log(createPatch(job, expected, actual, 'Linux', 'Windows'));
    else console.log(`${job}: the same, in ${expected.split('\n').length} lines`);
    if (!didWork || expected !== actual) process.exitCode = 1;
  }
}

const [windowsNode] = process.argv.slice(2);
if (!windowsNode) throw new Error('usage: npm run test:windows -- PATH/TO/node.exe');
const base = mkdtempSync(join(tmpdir(), 'ctxtare-windows-'));
try {
  compare(windowsNode, base);
} finally {
  rmSync(base, { recursive: true, force: true });
}
