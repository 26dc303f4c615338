import { numberAt, sum } from '../../text/collections';
import { displayWidth } from '../../text/width';
import type { Model } from '../../tokens/models';
import type { Settings } from './settings';

/** The recorded width of each built-in skill's line. */
export const BUILT_IN_SKILLS: Readonly<Record<string, number>> = {
  dataviz: 1447,
  'update-config': 707,
  'keybindings-help': 248,
  'code-review': 1075,
  simplify: 188,
  'fewer-permission-prompts': 191,
  loop: 344,
  'claude-api': 1184,
  'workflow-authoring': 252,
  run: 368,
  'plugin-authoring': 275,
  init: 67,
  'security-review': 90,
};
const BUILT_INS_THAT_YIELD = ['init', 'security-review'];
const DEFAULT_FRACTION = 0.01;

/** A line of the listing, by its widths with and without the description. */
export interface Line {
  name: string;
  full: number;
  least: number;
}

export function lineOf(name: string, text: string, bare = `- ${name}`): Line {
  return { name, full: displayWidth(text), least: displayWidth(bare) };
}

export function builtInLines(isListed: (name: string) => boolean, longest = Number.POSITIVE_INFINITY): Line[] {
  return Object.entries(BUILT_IN_SKILLS)
    .filter(([name]) => isListed(name))
    .map(([name, recorded]) => {
      const full = Math.min(recorded, `- ${name}: `.length + longest);
      return { name, full, least: BUILT_INS_THAT_YIELD.includes(name) ? `- ${name}`.length : full };
    });
}

export function listingBudget(model: Model, settings?: Settings): number {
  const fixed = Number(settings?.env.SLASH_COMMAND_TOOL_CHAR_BUDGET);
  const fraction = numberAt(settings?.value('skillListingBudgetFraction')) ?? DEFAULT_FRACTION;
  const charactersPerToken = model.tokenizer === 'claude' ? 3 : 4;
  return fixed > 0 ? fixed : Math.floor(model.window * charactersPerToken * fraction);
}

export function widthOf(lines: readonly Line[], width: (line: Line) => number): number {
  return sum(lines.map((line) => width(line) + 1)) - 1;
}

/** The lines that keep their description. Every name stays; descriptions are granted whole, recently used first. */
export function grantDescriptions(
  lines: readonly Line[],
  budget: number,
  lastUsed: (name: string) => number,
): Set<Line> {
  let room = budget - widthOf(lines, ({ least }) => least);
  const granted = new Set<Line>();
  for (const line of lines.toSorted((a, b) => lastUsed(b.name) - lastUsed(a.name))) {
    const extra = line.full - line.least;
    if (extra > 0 && extra > room) continue;
    room -= extra;
    granted.add(line);
  }
  return granted;
}
