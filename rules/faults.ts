import type { Fault, FaultKind } from '../src/harnesses/context';
import type { Harness } from '../src/harnesses/harness';
import type { Problem, Subject } from './rule';
import { sourceOf } from './sources';

/** "Codex ignores", but "Codex and Cursor ignore". `verb` is in its plain form, and may have words after it. */
export function does(agents: string, verb: string): string {
  return `${agents} ${agents.includes(' and ') ? verb : verb.replace(/^\w+/, (word) => (word === 'do' ? 'does' : `${word}s`))}`;
}

function liftsSafeguard({ unsafeValues = [] }: Harness, { file, range }: Fault): boolean {
  const line = file && range ? file.slice(file.lineAround(range.start)).toLowerCase() : '';
  return unsafeValues.some((value) => line.includes(value.toLowerCase()));
}

/** Turns the faults that a harness reports into problems. `describe` words the message. */
export function problemsOf(
  { harness, context }: Subject,
  kind: FaultKind,
  describe: (fault: Fault, agents: string) => string,
  adjust: (fault: Fault) => Partial<Problem> = () => ({}),
): Problem[] {
  return context.faults
    .filter((fault) => fault.kind === kind)
    .map((fault) => ({
      at: fault.file?.path === fault.path ? fault.file : fault.path,
      range: fault.range,
      message: (agents) => describe(fault, agents),
      help: fault.mayBeNewer
        ? `${fault.remedy} This holds for ${harness.label}${harness.version ? ` ${harness.version}` : ''}; a later release may know it.`
        : fault.remedy,
      since: fault.since,
      affected: fault.affected,
      source: sourceOf(harness, fault.recording),
      proposal: fault.repair && {
        action: 'repair',
        type: 'statement',
        edits: fault.repair,
        ...(liftsSafeguard(harness, fault) && { needsChoice: true }),
      },
      ...adjust(fault),
      ...(fault.mayBeMeant && { severity: 'info' }),
    }));
}
