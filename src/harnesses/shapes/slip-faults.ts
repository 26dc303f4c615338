import { isRecord } from '../../text/collections';
import { listOf, shorten } from '../../text/words';
import { type Edit, replaceText } from '../../workspace/edits';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault, FaultKind } from '../context';
import { faultIn } from '../faults';
import type { Slip } from './check';
import { lineOfKey, locatorOf, type Spot, type Syntax } from './locate';
import type { Table } from './table';
import { nameOf } from './wording';

const MOST_KEYS_NAMED = 12;

function repairOf(file: SourceFile, syntax: Syntax, { mend }: Slip, spot: Spot | undefined): Edit[] | undefined {
  if (!mend) return undefined;
  if ('key' in mend) {
    // A TOML table may be named in several headers, and only the first is known.
    const isWhole =
      syntax !== 'toml' || spot?.value || file.text.split(spot?.key ? file.slice(spot.key) : '').length === 2;
    return spot?.key && isWhole ? [replaceText(file, spot.key, mend.key)] : undefined;
  }
  const range = spot?.value;
  if (!range) return undefined;
  const written = file.slice(range);
  const isYaml = typeof syntax === 'object';
  if (isYaml && written.includes('\n')) return undefined;
  const { value } = mend;
  // Brackets are put on or taken off around the text as written, which keeps its layout and comments.
  if (Array.isArray(value) && (!isYaml || isRecord(value[0]))) {
    return isYaml && !written.startsWith('{') ? undefined : [replaceText(file, range, `[${written}]`)];
  }
  if (isRecord(value)) {
    const inner = /^\[\s*(\{.*\})\s*,?\s*\]$/s.exec(written)?.[1];
    return inner ? [replaceText(file, range, inner)] : undefined;
  }
  if (isYaml && written.startsWith('- ')) return undefined;
  // `1.10` is the text "1.10", though the number is 1.1.
  const isBare = typeof value === 'string' && /^[\d.+-]+$/.test(written);
  const isWord =
    isYaml &&
    typeof value === 'string' &&
    /^[a-z][\w-]*$/i.test(value) &&
    /^[a-z]/i.test(written) &&
    !/^(?:true|false)$/i.test(value);
  return [replaceText(file, range, isWord ? value : JSON.stringify(isBare ? written : value))];
}

function lossOf({ path, lost, consequence }: Slip, data: unknown, isSettings: boolean): string {
  if (consequence === 'drops') return lost.length < path.length ? `, so all of ${nameOf(lost)} is lost` : '';
  const keys = isRecord(data) && consequence === 'voids' && isSettings ? Object.keys(data) : [];
  const names = keys.filter((key) => key !== '$schema').map((key) => shorten(key, 40));
  return names.length > 1 ? `, so all of it is lost: ${listOf(names, MOST_KEYS_NAMED)}` : '';
}

/** Words slips as faults at their lines. `voided` is the kind of fault for a file that the agent goes on without. */
export function slipFaults(
  { file, data }: { file: SourceFile; data: unknown },
  syntax: Syntax,
  slips: readonly Slip[],
  voided: FaultKind,
  { recording, firstChecked, loss, confirms }: Table,
): Fault[] {
  const locate = locatorOf(file, syntax);
  const kinds = { passes: 'setting-unchecked', drops: 'setting-ignored', voids: voided, stops: 'stops-agent' } as const;
  return slips.map((slip) => {
    const { path, problem, consequence, mayBeNewer, mayBeMeant } = slip;
    const isDoubtful = slip.mend && 'value' in slip.mend && confirms?.(slip.mend.value, path) === false;
    const isSettings = voided === 'config-rejected';
    const lost = consequence === 'voids' && loss ? `, so ${loss()}` : lossOf(slip, data, isSettings);
    return faultIn(file, lineOfKey(file, syntax, path), {
      kind: kinds[consequence],
      cause: `${path.length > 0 ? nameOf(path) : 'its content'} ${problem}${lost}`,
      remedy: isDoubtful ? 'Give the path of something that exists, starting with ./.' : slip.remedy,
      affected: consequence === 'voids' && !isSettings ? file.text : '',
      repair: isDoubtful ? undefined : repairOf(file, syntax, slip, locate(path)),
      mayBeMeant: mayBeMeant || mayBeNewer,
      mayBeNewer,
      since: consequence !== 'drops' && firstChecked?.test(path.join('.')) ? undefined : 2,
      recording,
    });
  });
}
