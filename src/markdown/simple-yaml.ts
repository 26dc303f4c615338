const KEY = /^( *)([A-Za-z][\w-]{0,99}):(?: +(\S.*))?$/;
const SCALAR = /^(?:"([^"\\]*)"|'([^']*)'|([A-Za-z\u00c0-\ud7ff].*|\d+\.\d+\.\d+))$/;
const NOT_PLAIN = /: | #|[: ]$/;
const KEYWORDS = /^(?:true|True|TRUE|false|False|FALSE|null|Null|NULL)$/;
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u202a-\ufefe\uff00-\ufffd]/;

// Each reader gives undefined for what it is not sure of.

function scalarOf(source: string): string | boolean | undefined {
  const [, doubleQuoted, singleQuoted, plain] = SCALAR.exec(source) ?? [];
  if (plain === 'true' || plain === 'false') return plain === 'true';
  if (plain !== undefined && (NOT_PLAIN.test(plain) || KEYWORDS.test(plain))) return undefined;
  return doubleQuoted ?? singleQuoted ?? plain;
}

function indentOf(line: string): number {
  return line.search(/[^ ]/);
}

/** `>` or `|`, with or without `-`, over lines that are indented alike. */
function blockScalarOf(style: string, lines: string[]): string | undefined {
  const indent = indentOf(lines[0] ?? '');
  if (indent < 1 || lines.some((line) => indentOf(line) !== indent)) return undefined;
  return lines.map((line) => line.slice(indent)).join(style[0] === '>' ? ' ' : '\n') + (style[1] === '-' ? '' : '\n');
}

function listOf(lines: string[]): unknown[] | undefined {
  const lead = `${' '.repeat(indentOf(lines[0] ?? ''))}- `;
  const items = lines.map((line) => (line.startsWith(lead) ? scalarOf(line.slice(lead.length)) : undefined));
  return items.includes(undefined) ? undefined : items;
}

function mapOf(lines: string[], isNested: boolean): Record<string, unknown> | undefined {
  const indent = isNested ? indentOf(lines[0] ?? '') : 0;
  const data = new Map<string, unknown>();
  for (let at = 0; at < lines.length; ) {
    const [, lead, key, rest] = KEY.exec(lines[at++] as string) ?? [];
    if (key === undefined || lead?.length !== indent || data.has(key) || KEYWORDS.test(key)) return undefined;
    const first = at;
    while (at < lines.length && indentOf(lines[at] as string) > indent) at++;
    const below = lines.slice(first, at);
    let value: unknown;
    if (below.length === 0) value = scalarOf(rest ?? '');
    else if (rest !== undefined) value = /^[>|]-?$/.test(rest) ? blockScalarOf(rest, below) : undefined;
    else value = listOf(below) ?? (isNested ? undefined : mapOf(below, true));
    if (value === undefined) return undefined;
    data.set(key, value);
  }
  return data.size > 0 ? Object.fromEntries(data) : undefined;
}

/**
 * Most front matter is strings, short lists and one map. Reading those here spares the 20 ms that the YAML library takes
 * to load; for anything else this gives undefined.
 */
export function parseSimpleYaml(source: string): Record<string, unknown> | undefined {
  const text = source.replaceAll('\r\n', '\n');
  return text.endsWith('\n') && !UNUSUAL_CHARACTER.test(text) ? mapOf(text.slice(0, -1).split('\n'), false) : undefined;
}
