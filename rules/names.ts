/**
 * Whether a name from the config, a comment or `--only` stands for a finding of `rule`. It may be `family/*`. The name of
 * a rule that was merged into another stands only for the findings that it gave.
 */
export function isNameOf(name: string, rule: string, formerRule?: string): boolean {
  return name === rule || name === formerRule || (name.endsWith('/*') && rule.startsWith(name.slice(0, -1)));
}

/** A rule's own name, and those of the rules that it replaces. */
export function namesOf({ name, formerNames = [] }: { name: string; formerNames?: readonly string[] }): string[] {
  return [name, ...formerNames];
}
