import type { Audit } from '../audit/run/audit';
import type { EntryKind } from '../harnesses/context';
import { findField } from '../markdown/front-matter';
import { parseYaml } from '../markdown/yaml';
import { agentsInUse } from '../patch/readers';
import type { Splice } from '../patch/splice';
import { stringAt } from '../text/collections';
import type { Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import { parseToml } from '../workspace/structured';

/** The range is that of the key and its value. */
export interface Description extends Range {
  value: string;
}

export const DESCRIPTION = 'description';
export const LISTINGS: readonly EntryKind[] = ['skill-listing', 'agent-listing', 'command-listing', 'rule-listing'];

const TOML_DESCRIPTION = /^description[ \t]*=[ \t]*(?:"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')/m;

const isToml = (file: SourceFile) => file.path.endsWith('.toml');

export function descriptionIn(file: SourceFile): Description | undefined {
  if (isToml(file)) {
    const match = TOML_DESCRIPTION.exec(file.text);
    const parsed = parseToml(match?.[0] ?? '');
    const value = parsed.ok ? stringAt(parsed.data, DESCRIPTION) : undefined;
    return match && value !== undefined ? { start: match.index, end: match.index + match[0].length, value } : undefined;
  }
  const field = file.frontMatter && findField(file.text, file.frontMatter.yaml, DESCRIPTION);
  if (!field) return undefined;
  // Agents also take a value that is no valid YAML, as it is written.
  const value = stringAt(parseYaml(file.slice(field)).data, DESCRIPTION) ?? file.slice(field.value);
  return { start: field.start, end: field.end, value };
}

/** The skills, subagents, commands and rules whose descriptions some agent lists. */
export function describedFiles(audit: Audit): SourceFile[] {
  const listed = agentsInUse(audit).flatMap(({ context }) =>
    context.entries.filter((entry) => entry.class === 'resident' && LISTINGS.includes(entry.kind) && !entry.installed),
  );
  return [...new Set(listed.flatMap(({ file }) => file ?? []))].filter((file) => file.isLegible && descriptionIn(file));
}

/** A new description on one line, quoted unless every reader of front matter takes it as it is. */
export function rewrittenDescription(file: SourceFile, { start, end }: Range, text: string): Splice {
  const value = text.replace(/\s+/g, ' ').trim();
  if (isToml(file)) return { start, end, text: `${DESCRIPTION} = ${JSON.stringify(value)}` };
  const plain = `${DESCRIPTION}: ${value}`;
  const isPlain = /^\p{L}/u.test(value) && stringAt(parseYaml(plain).data, DESCRIPTION) === value;
  return { start, end, text: isPlain ? plain : `${DESCRIPTION}: ${JSON.stringify(value)}` };
}
