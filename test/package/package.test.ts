import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { notes } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';

// On Windows, npm and the installed command are scripts that only a shell starts.
test.runIf(process.platform !== 'win32')('the packed tarball installs and runs outside the checkout', () => {
  const box = sandbox({ 'CLAUDE.md': notes(2), '../user/package.json': '{}' });
  const user = join(box.base, 'user');
  const npm = (cwd, ...args) => {
    const result = box.spawn('npm', [...args, '--offline', '--ignore-scripts', '--no-audit'], { cwd });
    expect(result.status, result.stderr).toBe(0);
  };
  // Packing the checkout itself would run `prepare`, and rebuild what the other tests are running.
  const { scripts, devDependencies, ...published } = manifest;
  box.write({ '../source/package.json': JSON.stringify(published) });
  box.spawn('cp', [
    '-R',
    ...new Set(manifest.files.map((name) => join(PROJECT, name.split('/')[0]))),
    join(box.base, 'source'),
  ]);
  npm(join(box.base, 'source'), 'pack', '--pack-destination', box.base);
  const tarball = join(box.base, `ctxtare-${manifest.version}.tgz`);
  npm(user, 'install', tarball);

  expect(manifest).not.toHaveProperty('dependencies');
  expect(statSync(tarball).size).toBeLessThan(4_500_000);
  expect(readFileSync(join(user, 'node_modules/ctxtare/dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(
    /^markdown-it \d/m,
  );
  const report = JSON.parse(box.spawn(join(user, 'node_modules/.bin/ctxtare'), ['--json']).stdout);
  const program = `import { audit, countTokens } from 'ctxtare';
    console.log(audit(process.argv[1]).totals.resident, countTokens('hello world', 'o200k'))`;
  expect(box.spawn(process.execPath, ['--input-type=module', '-e', program, box.root], { cwd: user }).stdout).toBe(
    `${report.totals.resident} 2\n`,
  );
});
