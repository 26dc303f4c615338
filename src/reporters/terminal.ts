import type picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Colour follows the terminal, NO_COLOR and FORCE_COLOR. */
export function colorsFor(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): Colors {
  const forced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== '0';
  const capable = stream.isTTY === true && env.TERM !== 'dumb' && env.FORCE_COLOR !== '0';
  // Loading the library opens `process.stdout`, which plain output does without.
  if (env.NO_COLOR || !(forced || capable)) return new Proxy({} as Colors, { get: () => String });
  return (require('picocolors') as typeof picocolors).createColors(true);
}

// Control characters, line separators and the marks that reorder text.
const ACTIVE_CHARACTER = /[^ -~\u00a0-\u2027\u202f-\u2065\u206a-\uffff]/g;

function spellOut(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x100 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
}

// GitHub's runner obeys `##[command]` anywhere in a line of the log, and `::command::` at its start.
const WORKFLOW_COMMAND = /(?<=##)\[|(?<=^\s{0,200}):(?=:)/g;

/** Users' text as one line in which no terminal escape, workflow command or line break takes effect. */
export function inertLine(text: string): string {
  return text
    .replace(ACTIVE_CHARACTER, (character) => (character === '\t' ? ' ' : spellOut(character)))
    .replace(WORKFLOW_COMMAND, spellOut);
}

/** Users' text for a terminal: no escape takes effect, but line breaks and tabs stay. */
export function inertText(text: string): string {
  return text.replace(ACTIVE_CHARACTER, (character, offset: number) => {
    const isLayout = character === '\n' || character === '\t' || (character === '\r' && text[offset + 1] === '\n');
    return isLayout ? character : spellOut(character);
  });
}
