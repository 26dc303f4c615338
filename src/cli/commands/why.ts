import { toSession } from '../../audit/run/request';
import { openAround } from '../../audit/run/targets';
import { explainFile } from '../../audit/views/why';
import { InputError } from '../../errors';
import { renderWhy } from '../../reporters/why';
import { locateFolder, locateTarget, openWorkspace } from '../../workspace/open';
import { childOf, isInside } from '../../workspace/paths';
import { addAuditFlags } from '../audit-flags';
import { EXIT } from '../exit';
import { print, resultColors } from '../output';
import { createParser, parse } from '../parser';
import { type AuditFlags, reportGaps, toRequest } from '../session';

export function run(args: string[]): number {
  const parser = addAuditFlags(createParser('why').argument('<file>', 'a file, or the folder of a skill')).option(
    '--json',
    'print JSON',
  );
  const { flags, operands } = parse<AuditFlags & { json?: boolean }>(parser, args);
  if (flags.cwd === 'all') throw new InputError('--cwd all goes with an audit; this command needs one folder');
  const [typed = ''] = operands;
  const target = locateTarget(typed);
  const path = target.isFolder ? locateTarget(childOf(typed, 'SKILL.md')).path : target.path;

  // The agent starts where the user stands, unless the file belongs to another repository.
  const here = locateFolder('.');
  const own = openWorkspace(here, flags);
  const around = isInside(own.root, path) ? own : openAround([path], flags);
  const isElsewhere = around !== own && around.root !== own.home && !isInside(around.root, here);
  const targets = isElsewhere ? { workspace: around, folder: around.root } : { workspace: own, folder: here };
  const { workspace, cwd, settings } = toSession(targets, toRequest(flags));
  if (!flags.global && !isInside(workspace.root, path))
    throw new InputError(`${typed} is outside the repository, which --no-global does not read`);

  const verdicts = explainFile(workspace, path, cwd, settings);
  print(flags.json ? JSON.stringify({ schemaVersion: 1, ...verdicts }, null, 2) : renderWhy(verdicts, resultColors()));
  // Trouble with another file is named, but the question has been answered.
  reportGaps(workspace);
  return workspace.read(path) ? EXIT.clean : EXIT.badInput;
}
