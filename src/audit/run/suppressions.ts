import { isNameOf, namesOf } from '../../../rules/names';
import { allRules } from '../../../rules/registry';
import type { Problem, Rule, Subject, Suppression } from '../../../rules/rule';
import { DIRECTIVE_SCOPES, type Directive, findDirectives } from '../../markdown/directives';
import { cached } from '../../text/collections';
import { didYouMean } from '../../text/suggest';
import type { SourceFile } from '../../workspace/source-file';

function defectOf({ verb, covers, rules, reason }: Directive): string | undefined {
  const verbs = DIRECTIVE_SCOPES.map((scope) => `ctxtare-disable-${scope}`);
  if (!covers) return `there is no "ctxtare-${verb}"${didYouMean(`ctxtare-${verb}`, verbs)}`;
  if (rules.length === 0) return 'it names no rule';
  const unknown = rules.find(
    (name) =>
      !allRules()
        .flatMap(namesOf)
        .some((known) => isNameOf(name, known)),
  );
  if (unknown)
    return `there is no rule "${unknown}"${didYouMean(
      unknown,
      allRules().map(({ name }) => name),
    )}`;
  return reason === '' ? 'it gives no reason after `--`' : undefined;
}

/** The suppression comments of one run, and which of them have been needed. */
export class Suppressions {
  private readonly byFile = new Map<SourceFile, Suppression[]>();

  /** A comment about a rule that is not `running` is not known to be unused. */
  constructor(private readonly running: readonly Rule[]) {}

  /** Those in the files that an agent loads or drops. */
  inFilesOf({ context }: Pick<Subject, 'context'>): Suppression[] {
    const files = new Set(context.entries.flatMap(({ file, installed }) => (file && !installed ? file : [])));
    return [...files].flatMap((file) => this.inFile(file));
  }

  /** Whether a comment covers a problem. */
  absorb(rule: Rule, { at, range, formerRule }: Problem): boolean {
    const start = range?.start ?? 0;
    let isAbsorbed = false;
    for (const { directive, defect, unused } of typeof at === 'string' ? [] : this.inFile(at)) {
      const { covers, rules } = directive;
      const name = rules.find((candidate) => isNameOf(candidate, rule.name, formerRule));
      if (defect || !covers || !name || start < covers.start || start >= covers.end) continue;
      unused.delete(name);
      isAbsorbed = true;
    }
    return isAbsorbed;
  }

  private inFile(file: SourceFile): Suppression[] {
    return cached(this.byFile, file, () => {
      const directives = /<!--\s{0,20}ctxtare-/.test(file.text)
        ? findDirectives(file.text, file.markdown, file.lines)
        : [];
      return directives.map((directive) => ({
        file,
        directive,
        defect: defectOf(directive),
        unused: new Set(directive.rules.filter((name) => this.running.some((rule) => isNameOf(name, rule.name)))),
      }));
    });
  }
}
