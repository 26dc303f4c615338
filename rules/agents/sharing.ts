import type { AgentContext } from '../../src/harnesses/harness';
import { namersOf } from '../../src/project/namers';
import { sharedVocabulary } from '../../src/text/vocabulary';
import { type Edit, replaceText } from '../../src/workspace/edits';
import { basename } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Subject } from '../rule';
import { type FileEntry, instructionsOf } from './in-use';

/** More than this would swell every request of every agent, which is the owner's call. */
const MOST_CHARACTERS = 6000;
/** From this share of its words on, the home may say the same in other sentences. */
const SHARE_OF_A_REWORDING = 0.4;
/** Links and imports start from the file that holds them. */
const RELATIVE_REFERENCE = /\]\((?!https?:|#)|(?:^|\s)@[\w./-]+\.\w/;

export function sends(agent: AgentContext, file: SourceFile | undefined): boolean {
  return instructionsOf(agent).some((entry) => entry.file === file);
}

/** Whether a rule's text reads the same in a file that other agents get. */
function canTravel(body: string, home: SourceFile, { harness }: AgentContext): boolean {
  const [agentName = ''] = harness.label.split(' ');
  return (
    !RELATIVE_REFERENCE.test(body) &&
    !body.includes(agentName) &&
    !/`\/[a-z][\w:-]+`/.test(body) &&
    sharedVocabulary(body, home.text) < SHARE_OF_A_REWORDING
  );
}

/** Moves the rules' text to a file that every agent gets, or else copies it to one that only those who lack it get. */
export function editsToShare(
  subject: Subject,
  home: SourceFile,
  rules: FileEntry[],
  owner: AgentContext,
): Edit[] | undefined {
  const { agents, workspace } = subject;
  const bodies = rules.map(({ file }) => file.slice(file.body).trim());
  const readers = agents.filter((agent) => sends(agent, home));
  const isCommon = readers.length === agents.length;
  const wouldRepeat = readers.some((agent) => rules.some(({ file }) => sends(agent, file)));
  const isMainFile = agents.some(({ harness }) =>
    harness.places.instructions.some((name) => basename(name) === basename(home.path)),
  );
  if ((wouldRepeat && !isCommon) || !isMainFile || bodies.join('').length > MOST_CHARACTERS) return undefined;
  if (!bodies.every((body) => canTravel(body, home, owner))) return undefined;
  const emptied = isCommon ? rules.map(({ file }) => file) : [];
  if (
    namersOf(
      workspace,
      emptied.map(({ path }) => path),
    ).size > 0
  )
    return undefined;
  const feed = home.text.includes('\r\n') ? '\r\n' : '\n';
  const text = `${home.text.endsWith('\n') ? '' : '\n'}\n${bodies.join('\n\n')}\n`.replace(/\r?\n/g, feed);
  const end = { start: home.text.length, end: home.text.length };
  return [replaceText(home, end, text), ...emptied.map((file) => replaceText(file, file.whole, ''))];
}
