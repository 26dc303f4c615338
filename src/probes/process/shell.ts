import { existsSync } from 'node:fs';
import { win32 } from 'node:path';

/** The shell in which an agent runs a command line on Windows. Elsewhere it is always Bash. */
export type WindowsShell = 'git-bash' | 'powershell' | 'cmd';

/** Not the first bash.exe on PATH, which is usually the one of WSL. */
export function findGitBash(
  env: NodeJS.ProcessEnv,
  exists: (path: string) => boolean = existsSync,
): string | undefined {
  const variable = (name: string) => Object.entries(env).find(([key]) => key.toUpperCase() === name)?.[1] ?? '';
  const besideGit = variable('PATH')
    .split(';')
    .filter((folder) => exists(win32.join(folder, 'git.exe')))
    .flatMap((folder) => ['../bin/bash.exe', '../../bin/bash.exe'].map((way) => win32.join(folder, way)));
  const usual = win32.join(variable('PROGRAMFILES') || 'C:/Program Files', 'Git/bin/bash.exe');
  return [variable('CLAUDE_CODE_GIT_BASH_PATH'), ...besideGit, usual].find((path) => path !== '' && exists(path));
}

/** The program and arguments that run a command line; undefined for cmd.exe, which Node starts by itself. */
export function shellFor(line: string, shell: WindowsShell, env: NodeJS.ProcessEnv): [string, string[]] | undefined {
  if (process.platform !== 'win32') return [existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', ['-c', line]];
  if (shell === 'cmd') return undefined;
  const bash = shell === 'git-bash' ? findGitBash(env) : undefined;
  return bash ? [bash, ['-c', line]] : ['powershell.exe', ['-NoProfile', '-Command', line]];
}
