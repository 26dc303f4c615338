import { findFields } from '../../markdown/front-matter';
import { splitGlobs } from '../../workspace/globs';
import type { SourceFile } from '../../workspace/source-file';

/** The values as written. The front matter of a rule is not YAML: its globs go unquoted, so it is read key by key. */
export function fieldsOf(file: SourceFile): Map<string, string> {
  const fields = file.frontMatter ? findFields(file.text, file.frontMatter.yaml) : [];
  return new Map(fields.map(({ key, value }) => [key, file.slice(value).trim()]));
}

function unquote(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, '$2');
}

/** A value on one line, without its quotes or the marker of a block. */
export function textOfField(value = ''): string {
  const lines = value.replace(/^[>|][+-]?(?=\s)/, '').split('\n');
  return unquote(
    lines
      .map((line) => line.trim())
      .filter(Boolean)
      .join(' '),
  );
}

/** Globs joined by commas, or in a list of either style. */
export function globsOfField(value = ''): string[] {
  const items = value
    .replace(/^\[(.*)\]$/s, '$1')
    .split('\n')
    .map((line) => line.trim().replace(/^- +/, ''));
  return items
    .flatMap(splitGlobs)
    .map((glob) => glob.replace(/^["']|["']$/g, ''))
    .filter((glob) => glob !== '' && glob !== 'null');
}

export function isTrue(value = ''): boolean {
  return /^true(?:\s+#|$)/.test(value);
}
