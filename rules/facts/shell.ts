const SHELL_FENCE = /^(?:sh|bash|zsh|shell)\b/i;
const PROGRAM =
  /^\s*(?:\$ )?(?:[A-Z_]+=\S* )*(?:curl|wget|ssh|scp|rsync|psql|mysql|mongosh|redis-cli|gcloud|gsutil|aws|az|firebase|kubectl|helm|docker|terraform|npm|npx|pnpm|yarn|bun|node|python3?|uv|uvicorn|cargo|go|make|just|git|cd|export|lsof|\.\/[\w./-]+) /;

/** Whether a line of a fence, or a code span (which has no `info`), is a POSIX shell command. */
export function isShellCommand(line: string, info = ''): boolean {
  return SHELL_FENCE.test(info) || ((info === '' || info === 'console') && PROGRAM.test(line));
}

/** What puts the output of `command` after `before`; undefined where the shell would not expand it. */
export function substitution(before: string, command: string): string | undefined {
  if (before.includes('<<') || before.includes('`') || /[\\$]$/.test(before)) return undefined;
  let quote = '';
  for (let index = 0; index < before.length; index++) {
    const character = before.charAt(index);
    if (character === '\\' && quote !== "'") index++;
    else if (character === quote) quote = '';
    else if (quote === '' && `'"`.includes(character)) quote = character;
    else if (quote === '' && character === '#' && before.charAt(index - 1).trim() === '') {
      const lineEnd = before.indexOf('\n', index);
      if (lineEnd === -1) return undefined;
      index = lineEnd;
    }
  }
  if (quote === "'") return undefined;
  return quote === '"' ? `$(${command})` : `"$(${command})"`;
}
