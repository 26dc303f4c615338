// npm runs this after an install from a checkout or a git URL. It is plain JavaScript, since no compiler may be there yet.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';

/** `--global` reaches every npm that a script starts, so these calls take it back. */
function npm(...args) {
  const local = ['--global=false', '--location=project', '--prefix', process.cwd()];
  execFileSync(process.execPath, [env.npm_execpath, ...args, ...local], { stdio: 'inherit' });
}

/**
 * For a global install from git, npm prepares its temporary clone with an install that is global too. That links the
 * clone into the place of the package, and the package is then unpacked through the link and deleted with the clone.
 */
function unlinkClone() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const installed = join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync('.')) return;
  rmSync(installed);
  mkdirSync(installed);
}

// npm sets this variable while it means to install the build tools of a clone. It runs this script again to pack.
if (isGlobal && env._PACOTE_NO_PREPARE_) unlinkClone();
else {
  if (!existsSync('node_modules')) npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
  npm('run', 'build');
}
