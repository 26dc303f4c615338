import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runAudit } from '../../src/audit/run/audit';
import type { Finding } from '../../src/audit/run/findings';
import { sentText } from '../../src/harnesses/sent-text';
import { openWorkspace } from '../../src/workspace/open';
import { absolutePath, basename } from '../../src/workspace/paths';
import { outcomeOf, type Recording } from '../record/recording';
import { dataOf, setupOf } from './generate';
import { caseOf } from './setups';
import type { RecordedSlip } from './store';
import { WITNESSED } from './witnesses';

export interface Judgement {
  /** The markers that ctxtare expects in the request. */
  predicted: string[];
  isPredicted: boolean;
  /** True if the slip changed which of the markers that are still in the files the real agent sends. */
  isLoss: boolean;
  /** The findings in the file that has the slip. */
  findings: Finding[];
  isNamed: boolean;
}

export function isSound({ kind }: RecordedSlip): boolean {
  return kind === 'sound' || kind === 'allowed';
}

export function auditCase(recording: Recording) {
  const root = absolutePath(realpathSync(mkdtempSync(join(tmpdir(), 'ctxtare-slip-'))));
  try {
    for (const folder of ['repo/.git', 'home']) mkdirSync(join(root, folder), { recursive: true });
    for (const [name, text] of Object.entries(recording.files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), String(text).replaceAll('{ROOT}', root));
    }
    const workspace = openWorkspace(`${root}/repo`, { home: `${root}/home`, env: {} });
    const settings = { harnesses: [recording.harness], measurements: WITNESSED };
    const { agents, findings } = runAudit(workspace, workspace.root, settings);
    return { context: agents[0].context, findings };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** Holds what ctxtare says of a slip against its recording. `sound` is the recording of its set-up. */
export function judge(slip: RecordedSlip, sound: RecordedSlip): Judgement {
  const setup = setupOf(slip);
  const recording = caseOf(setup, dataOf(slip));
  const { context, findings: all } = auditCase(recording);
  const { loaded: predicted, notLoaded } = outcomeOf(recording, sentText(context.entries));
  const expected = sound.loaded?.filter((marker) => [...predicted, ...notLoaded].includes(marker));
  const findings = all.filter(({ path }) => basename(path) === basename(setup.path));
  return {
    predicted,
    isPredicted: predicted.join() === (slip.loaded ?? []).join(),
    isLoss: !isSound(slip) && String(slip.loaded) !== String(expected),
    findings,
    isNamed: findings.some(({ severity }) => severity !== 'info'),
  };
}

/** Judges the slips of one agent, of which `all` holds the sound set-ups too. */
export function judgeAll(all: RecordedSlip[], chosen = all): (RecordedSlip & Judgement)[] {
  const sounds = new Map(all.filter(({ kind }) => kind === 'sound').map((slip) => [slip.setup, slip]));
  return chosen.map((slip) => ({ ...slip, ...judge(slip, sounds.get(slip.setup) as RecordedSlip) }));
}
