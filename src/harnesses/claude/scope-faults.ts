import { findFields } from '../../markdown/front-matter';
import { shorten } from '../../text/words';
import { replaceText } from '../../workspace/edits';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import { defectFault, fieldRange, lateFrontMatter, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import { frontMatterOf, scopeOf } from './front-matter';

const OTHER_SCOPE_KEY = /^(?:paths?|globs?|applyTo|appliesTo|apply_to|fileMatchPattern)$/i;

function isNarrow(value: unknown): boolean {
  return scopeOf(value)?.every((glob) => glob !== '**/*' && glob !== '*' && glob !== '**') ?? false;
}

/** For a resident rule: why the scope that its author wrote has no effect. `isOwn` is false for a linked file. */
export function unscopedRuleFault(file: SourceFile, isOwn: boolean): Fault | undefined {
  const { data, yaml, error } = frontMatterOf(file);
  const recording = 'rules-frontmatter';
  if (!yaml) {
    const isLate = isNarrow(lateFrontMatter(file)?.data.paths);
    return isLate
      ? defectFault(file, missingFrontMatter(file), 'always-loaded', 'frontmatter-in-claude-md')
      : undefined;
  }
  const fields = findFields(file.text, yaml);
  if (error) {
    const meantToScope = fields.some(({ key }) => OTHER_SCOPE_KEY.test(key));
    return meantToScope ? defectFault(file, yamlDefect(file, yaml, error), 'always-loaded', recording) : undefined;
  }
  const field = fields.find(({ key }) => OTHER_SCOPE_KEY.test(key) && isNarrow(data[key]));
  if (!field || data.alwaysApply === true || 'paths' in data) return undefined;
  const key = { start: field.start, end: field.start + field.key.length };
  return faultIn(file, key, {
    kind: 'always-loaded',
    cause: `only \`paths\` scopes a rule, and \`${field.key}\` is not read`,
    remedy: isOwn
      ? `Rename \`${field.key}\` to \`paths\`.`
      : `Add \`paths\` with the same globs, since another agent may need \`${field.key}\`.`,
    repair: isOwn && file.slice(key) === field.key ? [replaceText(file, key, 'paths')] : undefined,
    recording,
  });
}

/** For a file that is loaded whatever its `paths` says. */
export function ignoredScopeFault(file: SourceFile, isImport: boolean): Fault | undefined {
  if (!isNarrow(frontMatterOf(file).data.paths)) return undefined;
  return faultIn(file, fieldRange(file, 'paths'), {
    kind: 'always-loaded',
    cause: isImport
      ? 'an instruction file imports it, which overrides its `paths`'
      : '`paths` scopes only the files in .claude/rules',
    remedy: isImport
      ? 'Remove the import, and keep the file in .claude/rules.'
      : 'Move this text to a file in .claude/rules.',
    recording: isImport ? 'rules-scoped-imports' : 'frontmatter-in-claude-md',
  });
}

/** A file that opens with a ruler loses all up to the next one. */
export function eatenTextFault(file: SourceFile): Fault | undefined {
  const { yaml, data, error } = frontMatterOf(file);
  if (!yaml || (!error && Object.keys(data).length > 0)) return undefined;
  const source = file.slice(yaml);
  const [first] = findFields(file.text, yaml);
  const isMeantAsYaml = first !== undefined && file.text.slice(yaml.start, first.start).trim() === '';
  const holdsProse = source.split('\n').some((line) => /^\s*[^\s#]/.test(line));
  if (isMeantAsYaml || !holdsProse) return undefined;
  return faultIn(file, yaml, {
    kind: 'front-matter-eats-text',
    cause: `it opens with \`---\`, so everything from "${shorten(source, 40)}" to the next \`---\` is treated as front matter`,
    remedy: 'Delete the `---` on line 1.',
    affected: source,
    repair: [replaceText(file, { start: file.hasBom ? 1 : 0, end: yaml.start }, '')],
    recording: 'frontmatter-in-claude-md',
  });
}
