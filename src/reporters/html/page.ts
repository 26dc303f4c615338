import { version } from '../../../package.json';
import { inertText } from '../terminal';
import { BASE_STYLES } from './base-styles';

/** Markup that is safe to put on a page. Only `html` makes it. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type { Html };

/** `false` and `undefined` leave nothing, for parts that depend on a condition. */
export type Content = Html | string | number | false | undefined | readonly Content[];

// Inline styles carry the sizes of the charts. The empty icon keeps a browser from asking a server for one.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function markupOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Html) return content.toString();
  if (typeof content === 'object') return content.map(markupOf).join('');
  return inertText(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character] as string);
}

/**
 * Escapes every value that is not itself made by `html`, for element content and quoted attributes.
 * Escaping does not make users' text fit for `href` or `style`, and it masks no credentials.
 */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  // The template's own indentation is layout of the source, not of the page.
  return new Html(strings.map((text, index) => text.replace(/\n\s*/g, '\n') + markupOf(values[index])).join(''));
}

export interface HtmlPage {
  title: string;
  /** Holds the page's one `h1`. */
  header: Content;
  main: Content;
  /** CSS on top of the base styles, never from users' text. */
  styles?: string;
}

/** One self-contained page, with no script, that may make no request. */
export function renderPage({ title, header, main, styles = '' }: HtmlPage): string {
  return html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Html(POLICY)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="referrer" content="no-referrer">
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <meta name="color-scheme" content="light dark">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${new Html(BASE_STYLES + styles)}</style>
    </head>
    <body>
    <header>${header}</header>
    <main>${main}</main>
    <footer>Made by ctxtare ${version}. This page runs no script and makes no request.</footer>
    </body>
    </html>`.toString();
}

/** A titled part of a page, which `#id` leads to. */
export function section(id: string, title: string, ...content: Content[]): Html {
  return html`<section id="${id}" aria-labelledby="${id}-title"><h2 id="${id}-title">${title}</h2>${content}</section>`;
}

/**
 * A table whose rows are headed by their first cell. `align` has an `l` or an `r` per column.
 * One too wide for the screen scrolls by itself, also by keyboard; `label` names it, and is unique on the page.
 */
export function dataTable(label: string, align: string, columns: Content[], rows: Content[][]): Html {
  const side = (index: number) => align[index] === 'r' && html` class="number"`;
  const cell = (content: Content, index: number) =>
    index === 0 ? html`<th scope="row"${side(0)}>${content}</th>` : html`<td${side(index)}>${content}</td>`;
  return html`<div class="table" role="region" aria-label="${label}" tabindex="0"><table>
    <thead><tr>${columns.map((column, index) => html`<th scope="col"${side(index)}>${column}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
    </table></div>`;
}

export interface Figure {
  label: string;
  value: Content;
  /** How it was got, or what it is a part of. */
  note?: Content;
}

/** A row of headline figures. */
export function figureCards(figures: Figure[]): Html {
  const card = ({ label, value, note }: Figure) =>
    html`<div><dt>${label}</dt><dd class="value">${value}</dd>${note && html`<dd class="muted">${note}</dd>`}</div>`;
  return html`<dl class="figures">${figures.map(card)}</dl>`;
}
