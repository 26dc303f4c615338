import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { checkHeader } from '../shapes/table';
import { frontMatterOf } from './front-matter';
import { skillHeader, subagentHeader } from './shapes/front-matter';

/** Most headers hold only these, which the listing's own reader checks. */
const PLAIN_KEYS = ['name', 'description'];

function check(file: SourceFile, shape: typeof skillHeader, keeps: (key: string) => boolean): Fault[] {
  const { yaml, data } = frontMatterOf(file);
  if (!yaml || Object.keys(data).every((key) => PLAIN_KEYS.includes(key))) return [];
  const kept = Object.fromEntries(Object.entries(data).filter(([key]) => keeps(key)));
  return checkHeader(file, yaml, kept, { shape, recording: 'slips' }).faults;
}

const CHECKS = {
  agent: (file: SourceFile) => check(file, subagentHeader, () => true),
  command: (file: SourceFile) => check(file, skillHeader, () => true),
  // The rules about skills report a misspelt key, for every agent.
  skill(file: SourceFile) {
    const { keys } = skillHeader();
    return check(file, skillHeader, (key) => Object.hasOwn(keys, key));
  },
};

/** The slips in the front matter of a subagent, command or skill. */
export function headerFaults(file: SourceFile, kind: keyof typeof CHECKS): Fault[] {
  return file.memo(CHECKS[kind]);
}
