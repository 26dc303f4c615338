import type { Audit } from '../audit/run/audit';
import { type NextCall, shellWord } from '../reporters/shrink';
import { firstToMove, listSections } from '../shrink/list';
import type { AuditFlags } from './session';

/** `ctxtare shrink` with the folder and the flags that decide what is resident, so that it sees what this run saw. */
export function shrinkCall(path: string, { harness, cwd, config, global, resident = [] }: AuditFlags): string {
  const words = [
    ...(path === '.' ? [] : [path]),
    ...(harness ? ['--harness', harness.join(',')] : []),
    ...(cwd === undefined ? [] : ['--cwd', cwd]),
    ...(config === undefined ? [] : ['--config', config]),
    ...(global ? [] : ['--no-global']),
    ...resident.flatMap((glob) => ['--resident', glob]),
  ];
  return ['ctxtare shrink', ...words.map(shellWord)].join(' ');
}

export function nextCall(audit: Audit, path: string, flags: AuditFlags): NextCall {
  return { call: shrinkCall(path, flags), section: firstToMove(listSections(audit).choices) };
}
