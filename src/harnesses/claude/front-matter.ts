import { parseYaml, type YamlError } from '../../markdown/yaml';
import { isRecord } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { expandBraces, splitGlobs } from '../../workspace/globs';
import type { SourceFile } from '../../workspace/source-file';

export interface ClaudeFrontMatter {
  /** Empty when there is no front matter or it cannot be parsed. */
  data: Record<string, unknown>;
  yaml?: Range;
  body: Range;
  /** Set when even the agent's own repair does not make it parse. */
  error?: YamlError;
}

const NEEDS_QUOTES = /[{}[\]*&#!|>%@`]|: /;
const QUOTED_DESCRIPTION = /^description:\s+(?:"[^"]*"|'[^']*')/m;

/** With CRLF the agent gives up when a value has a comment, or looks like an alias, a map or a list left open. */
const STOPS_CRLF_REPAIR = /^\*[\w-]+(?:\s|$)|^\[.*[^\]]$|^\{.*\}$| #/;

/** After a failure the agent quotes top-level one-line values, turns tabs into spaces, and tries again. */
function repair(source: string): string {
  const lines = source.split('\n').map((line) => {
    const [, key, value, carriageReturn] = /^([A-Za-z_-]+):\s+(\S.*)(\r?)$/.exec(line) ?? [];
    if (value === undefined) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    if (!NEEDS_QUOTES.test(value) || /^(["']).*\1$/.test(value)) return line;
    if (/^\[.*\]$/.test(value) && parseYaml(value).errors.length === 0) return line;
    return carriageReturn && STOPS_CRLF_REPAIR.test(value) ? undefined : `${key}: ${JSON.stringify(value)}`;
  });
  return lines.includes(undefined) ? source : lines.join('\n');
}

function parse(file: SourceFile, source: string): { data: unknown; error?: YamlError } {
  // In a quoted description, the agent's parser takes CRLF for two line breaks, and so keeps one.
  const doubled = source.replace(QUOTED_DESCRIPTION, (field) => field.replaceAll('\r\n', '\n\n'));
  const { data, errors } = file.parseYaml(doubled);
  return { data, error: errors.find(({ code }) => code !== 'DUPLICATE_KEY') };
}

function split(file: SourceFile): ClaudeFrontMatter {
  const { text } = file;
  const opening = /^\ufeff?---[^\S\n]*\n/.exec(text)?.[0];
  // The first `---` closes it, even in the middle of a line.
  const closing = opening === undefined ? -1 : text.indexOf('---', opening.length);
  if (opening === undefined || closing === -1)
    return { data: {}, body: { start: file.hasBom ? 1 : 0, end: text.length } };

  const yaml = { start: opening.length, end: closing };
  const body = { start: closing + 3, end: text.length };
  const first = parse(file, file.slice(yaml));
  const { data, error } = first.error ? parse(file, repair(file.slice(yaml))) : first;
  if (error) return { data: {}, yaml, body, error: first.error };
  return { data: isRecord(data) ? data : {}, yaml, body };
}

export function frontMatterOf(file: SourceFile): ClaudeFrontMatter {
  return file.memo(split);
}

/** The globs of a `paths` value; undefined when they do not narrow anything. */
export function scopeOf(paths: unknown): string[] | undefined {
  const written = (Array.isArray(paths) ? paths : [paths])
    .filter((item) => typeof item === 'string')
    .flatMap(splitGlobs);
  const narrows = (glob: string) => !['', '**'].includes(glob.replace(/\/\*\*$/, ''));
  return written.some((glob) => (expandBraces(glob) ?? [glob]).some(narrows)) ? written : undefined;
}

/** A scalar as text; undefined for a list, a map or a blank. */
export function scalarText(value: unknown): string | undefined {
  return value === undefined || typeof value === 'object' ? undefined : String(value).trim() || undefined;
}
