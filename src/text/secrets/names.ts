const CREDENTIAL_NAME =
  /key|token|secret|passw|pass$|passphrase|_pwd|auth(?!or(?!iz))|credential|cookie|_pat$|dsn|^sig$|signature$/i;
const CERTAIN_NAME =
  /(?:pass(?:word|wd|phrase)|secret|(?<!page.?|next.?)token|(?:api|access|auth|private|client|license|secret|master).?key)$/i;
const PUBLIC_NAME = /(?:page|next|continuation).?token|public.?key|sealed/i;

/** Whether the name of a variable, flag, column or element may stand for a credential. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL_NAME.test(name) && !PUBLIC_NAME.test(name);
}

/** `api-key` does; `key` and `signature` also name things that are public. */
export function surelyNamesCredential(name: string): boolean {
  return CERTAIN_NAME.test(name);
}

export function namesPassword(name: string): boolean {
  return /pass(?:word|wd|phrase)?$|pwd$/i.test(name);
}
