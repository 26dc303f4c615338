import type { Measurement } from '../../audit/run/measure';
import { type ResidentItem, residentItems, type Weight } from '../../audit/views/weights';
import { sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, plural, shorten } from '../../text/words';
import { percentOf } from '../figures';
import type { ListedFiles } from './listed-files';
import { type Content, dataTable, type Html, html } from './page';
import { folded, linked } from './parts';
import { type Box, squarify } from './squarify';

interface Tile {
  label: string;
  tokens: number;
  link?: string;
  /** Whether an error or a warning lies in it. */
  isFlagged?: boolean;
  parts?: Tile[];
}

type Shape = Pick<Box, 'width' | 'height'>;

/** The map on a wide screen and on a phone, as the style sheet shapes it. */
const SHAPES: Shape[] = [
  { width: 2.6, height: 1 },
  { width: 3, height: 4 },
];
const HUES = [215, 160, 38, 275, 190, 335, 95, 18];
/** Of the whole; what is lighter could not be seen or pointed at. */
const SMALLEST_SHARE = 0.003;

function withSmallJoined(tiles: Tile[], whole: number): Tile[] {
  const isSmall = ({ tokens }: Tile) => tokens < whole * SMALLEST_SHARE;
  const seen = tiles.filter(({ tokens }) => tokens > 0);
  const small = seen.filter(isSmall);
  if (small.length < 2) return seen;
  const rest = { label: `${formatNumber(small.length)} smaller`, tokens: sum(small.map(({ tokens }) => tokens)) };
  return [...seen.filter((tile) => !isSmall(tile)), rest];
}

function tileOf(item: ResidentItem, whole: number, files: ListedFiles): Tile {
  const { entries, tokens } = item;
  const file = entries.every((entry) => entry.file === entries[0]?.file) ? entries[0]?.file : undefined;
  const grave = files.findingsIn(file).filter(({ severity }) => severity !== 'info');
  const byName = new Map(entries.map((entry) => [entry.name, entry.file]));
  const partOf = ({ label, tokens, line, range }: Weight): Tile => ({
    label: shorten(maskSecrets(label), 80),
    tokens,
    link: files.linkTo(file ?? byName.get(label), line),
    isFlagged: range && grave.some(({ range: at }) => at && at.start >= range.start && at.start < range.end),
  });
  const parts = item.parts().map(partOf);
  const outside = tokens - sum(parts.map((part) => part.tokens));
  const link = files.linkTo(file);
  const all = parts.length > 1 ? [...parts, { label: 'other text', tokens: outside, link }] : [];
  return {
    label: maskSecrets(item.label),
    tokens,
    link,
    isFlagged: grave.length > 0,
    parts: withSmallJoined(all, whole).sort((a, b) => b.tokens - a.tokens),
  };
}

/** Each tile with its box in every shape, and those boxes as the style sheet's variables. */
function place(tiles: Tile[], shapes: Shape[]): { tile: Tile; boxes: Box[]; style: string }[] {
  const weights = tiles.map(({ tokens }) => tokens);
  const layouts = shapes.map(({ width, height }) => squarify(weights, width, height));
  return tiles.map((tile, index) => {
    const boxes = layouts.map((layout) => layout[index] as Box);
    const insets = boxes.map(({ x, y, width, height }, shape) => {
      const whole = shapes[shape] as Shape;
      const sides = [y / whole.height, 1 - (x + width) / whole.width, 1 - (y + height) / whole.height, x / whole.width];
      return sides.map((side) => `${(Math.max(0, side) * 100).toFixed(2)}%`).join(' ');
    });
    return { tile, boxes, style: `--wide:${insets[0]};--narrow:${insets[1]}` };
  });
}

function face({ label, tokens, link, isFlagged }: Tile, kind: string): Html {
  const hint = `${label}: ${plural(tokens, 'token')}${isFlagged ? ', with findings' : ''}`;
  const breakable = label.split(/(?<=\/)/).map((part) => html`${part}<wbr>`);
  const content = html`<span class="label">${isFlagged && html`<i class="flag"></i>`}${breakable}</span><span class="count">${formatNumber(tokens)}</span>`;
  return link
    ? html`<a class="${kind}" href="${link}" title="${hint}" tabindex="-1">${content}</a>`
    : html`<div class="${kind}" title="${hint}">${content}</div>`;
}

function drawing(tiles: Tile[]): Html {
  const items = place(tiles, SHAPES).map(({ tile, boxes, style }, index) => {
    const parts = place(tile.parts ?? [], boxes).map(
      (part) => html`<div class="part" style="${part.style}">${face(part.tile, 'face')}</div>`,
    );
    return html`<div class="tile" style="${style};--tint:${HUES[index % HUES.length]}">${face(tile, 'head')}<div class="parts">${parts}</div></div>`;
  });
  // The table below it holds the same figures and links for the keyboard and for screen readers.
  return html`<div class="treemap" aria-hidden="true">${items}</div>`;
}

export function renderTreemap(agent: Measurement, files: ListedFiles): Content {
  const whole = agent.total('resident');
  const tiles = withSmallJoined(
    residentItems(agent).map((item) => tileOf(item, whole, files)),
    whole,
  );
  const row = ({ label, link, tokens }: Tile, kind: string) => [
    html`<span class="${kind}">${linked(link, label)}</span>`,
    formatNumber(tokens),
    percentOf(tokens, whole),
  ];
  const rows = tiles.flatMap((tile) => [row(tile, 'whole'), ...(tile.parts ?? []).map((part) => row(part, 'inner'))]);
  const legend = tiles.some(({ isFlagged }) => isFlagged) && html` <i class="flag"></i>marks an error or a warning.`;
  return [
    html`<p class="muted">Each file and section by its share of the resident tokens. Select one to read it.${legend}</p>`,
    drawing(tiles),
    folded(
      'The same as a table',
      dataTable('Resident tokens by file and section', 'lrr', ['Part', 'Tokens', 'Share'], rows),
    ),
  ];
}
