import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { type Defect, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import { parseLooseYaml } from '../loose-yaml';

export interface Header {
  /** Empty when there is a defect. */
  data: unknown;
  body: Range;
  defect?: Defect;
}

/** After a failure the agent turns each plain top-level value that holds a colon into a block, and tries again. */
function withColonsAsBlocks(source: string): string {
  return source
    .split(/\r?\n/)
    .map((line) => {
      const [, key, value] = /^([A-Za-z_]\w*)[ \t]*:[ \t]*([^\s"'[{].*)$/.exec(line) ?? [];
      return value?.includes(':') ? `${key}: |-\n  ${value.trimEnd()}` : line;
    })
    .join('\n');
}

/** The front matter runs to the next line that starts with `---`, or to the end of the file. */
export function readHeader(file: SourceFile): Header {
  const start = /^\ufeff?---[ \t]*\r?\n/.exec(file.text)?.[0].length;
  if (start === undefined) return { data: {}, body: file.whole, defect: missingFrontMatter(file) };
  const closing = file.text.indexOf('\n---', start - 1);
  const yaml = { start, end: closing === -1 ? file.text.length : closing + 1 };
  const body = { start: Math.min(yaml.end + 3, file.text.length), end: file.text.length };
  const source = file.slice(yaml);
  const {
    data,
    errors: [error],
  } = parseLooseYaml(file, source);
  if (!error) return { data, body };
  // A byte-order mark hides the front matter from the repair.
  if (file.hasBom) return { data: {}, body, defect: yamlDefect(file, yaml, error) };
  // Its parser takes a tab at the start of a line for mere spacing.
  const retried = parseLooseYaml(file, withColonsAsBlocks(source.replace(/^\t+/gm, '')));
  return retried.errors.length === 0
    ? { data: retried.data, body }
    : { data: {}, body, defect: yamlDefect(file, yaml, error) };
}
