import { sum } from '../../text/collections';

export interface Line {
  name: string;
  /** From an alias of the root: `r1/deploy/SKILL.md`. */
  location: string;
  description: string;
}

/** The recorded length of each built-in skill's description. */
const BUILT_IN_SKILLS = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 };
const WINDOW_SHARE = 0.02;
const LARGEST_SETTING = 10_000;
const FREE_TABLE_BYTES = 142;

export function builtInLines(isDescribed: boolean, isListed: (name: string) => boolean): Line[] {
  return Object.entries(BUILT_IN_SKILLS)
    .filter(([name]) => isListed(name))
    .map(([name, length]) => ({
      name,
      location: `r0/${name}/SKILL.md`,
      description: isDescribed ? 'x'.repeat(length) : '',
    }));
}

export function listingBudget(window: number, setting?: number): number {
  return setting === undefined ? Math.floor(window * WINDOW_SHARE) : Math.min(setting, LARGEST_SETTING);
}

export function renderListing({ name, location }: Line, description: string): string {
  return `- ${name}: ${description}${description && ' '}(file: ${location})\n`;
}

/** The agent takes four bytes for a token. */
export function listingCostOf(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** The table of roots is charged for what it adds to the wording that a listing without one would have. */
export function costOfTable(rows: string): number {
  return Math.max(0, Math.ceil((Buffer.byteLength(rows) - FREE_TABLE_BYTES) / 4));
}

/** What each line keeps of its description; undefined for a line that is left out. */
export function fitLines(lines: readonly Line[], budget: number): (string | undefined)[] {
  if (sum(lines.map((line) => listingCostOf(renderListing(line, line.description)))) <= budget)
    return lines.map(({ description }) => description);
  const bareCosts = lines.map((line) => listingCostOf(renderListing(line, '')));
  let room = budget - sum(bareCosts);
  if (room < 0) {
    room = budget;
    return bareCosts.map((cost) => {
      if (cost > room) return undefined;
      room -= cost;
      return '';
    });
  }

  // Descriptions grow a character at a time, in turn, while the budget lasts.
  const shares = lines.map((line, index) => ({
    characters: [...line.description],
    length: 0,
    bytes: Buffer.byteLength(renderListing(line, '')) + 1,
    cost: bareCosts[index] as number,
  }));
  for (let growing = shares; growing.length > 0; ) {
    growing = growing.filter((share) => {
      const next = share.characters[share.length];
      const bytes = share.bytes + Buffer.byteLength(next ?? '');
      const extra = Math.ceil(bytes / 4) - share.cost;
      if (next === undefined || extra > room) return false;
      room -= extra;
      Object.assign(share, { bytes, cost: share.cost + extra, length: share.length + 1 });
      return true;
    });
  }
  return shares.map(({ characters, length }) => characters.slice(0, length).join(''));
}
