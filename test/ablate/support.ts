import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from '../support/sandbox';

export const INSTRUCTIONS = `# Kiln

## Releases
Release with \`make glaze\` on the branch \`ember-line\`.

### Tags
Tags start with KLN_V.

## Manners
Be courteous and thorough.
`;

export function probeText(markers, more = '') {
  return `---\nname: release\nmarkers: ${JSON.stringify(markers)}\n${more}---\nHow do I release?\n`;
}

/** A repository with instructions and a probe, and a temporary folder of its own. */
export function project(files = {}) {
  const box = sandbox({
    'AGENTS.md': INSTRUCTIONS,
    'probes/release.md': probeText(['MAKE GLAZE', 'ember-line']),
    ...files,
  });
  const temporary = join(box.base, 'tmp');
  mkdirSync(temporary);
  box.env.TMPDIR = temporary;
  const argsOf = (args, runner) => [
    'ablate',
    '--probes',
    'probes',
    '--repeat',
    '1',
    '--runner',
    runner,
    '--yes',
    ...args,
  ];
  const ablate = (args, runner = 'cat AGENTS.md', options = {}) => box.run(argsOf(args, runner), options);
  const report = (args, runner, options) => {
    const { stdout, stderr } = ablate([...args, '--json'], runner, options);
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout);
  };
  /** What `command` prints in the copy with the target, and in the copy without. */
  const seenBy = (args, command, options) => {
    const log = join(box.base, 'seen');
    report(args, `{ ${command}; printf '\\0'; } >> ${log}`, options);
    return readFileSync(log, 'latin1').split('\0').slice(-3, -1);
  };
  return { ...box, temporary, argsOf, ablate, report, seenBy };
}

/** Every name, mode, link and byte below a folder. */
export function contentsOf(folder) {
  return readdirSync(folder).map((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (stats.isDirectory()) return [name, stats.mode, contentsOf(path)];
    return [name, stats.mode, stats.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'latin1')];
  });
}
