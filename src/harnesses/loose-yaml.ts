import type { ParsedYaml } from '../markdown/yaml';
import type { SourceFile } from '../workspace/source-file';

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '[': ']', '{': '}' };

/** Most agents' parsers let a quoted or bracketed value go on without indentation, which YAML 1.2 forbids. */
export function parseLooseYaml(file: SourceFile, source: string): ParsedYaml {
  const strict = file.parseYaml(source);
  if (strict.errors.length === 0) return strict;
  let awaited: string | undefined;
  const indented = source.split('\n').map((line) => {
    if (awaited) {
      if (line.trimEnd().endsWith(awaited)) awaited = undefined;
      return ` ${line}`;
    }
    const [, opener = '', rest = ''] = /^[\w-]+:[ \t]+(["'[{])(.*)/s.exec(line) ?? [];
    const closer = CLOSERS[opener];
    if (closer && !rest.replace(/\\./g, '').includes(closer)) awaited = closer;
    return line;
  });
  const loose = file.parseYaml(indented.join('\n'));
  return loose.errors.length === 0 ? loose : strict;
}
