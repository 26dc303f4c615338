import { isSent } from '../../src/harnesses/documents';
import { type CitedCommand, invocationsOf, type Word } from '../../src/project/cited/commands';
import { homeFolders, projectDocuments, surroundingsOf } from '../../src/project/cited/documents';
import { deniesCommand, isPlaceholder, sentenceAround } from '../../src/project/cited/look-alikes';
import { callsOf, type ScriptCall, scriptFileOf } from '../../src/project/cited/script-calls';
import { Repository } from '../../src/project/repository';
import {
  allManifests,
  defines,
  isListedAnywhere,
  type Manifest,
  manifestIn,
  type ScriptRunner,
} from '../../src/project/scripts';
import { cached } from '../../src/text/collections';
import { closest } from '../../src/text/suggest';
import { basename, dirname, foldersUp, isInside, join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

const NOUNS: Record<ScriptRunner, string> = { package: 'script', make: 'target', just: 'recipe', task: 'task' };
const MOST_SUGGESTIONS = 300;

type Flaw = { word: Word; message: string; help: string };

/** The folder that a command runs in; undefined when it leaves the repository or leads to nothing that is checked in. */
function workingFolder(workspace: Workspace, file: SourceFile, steps: (string | undefined)[]): string | undefined {
  const way = steps.filter((step) => step !== undefined);
  if (way.some((step) => /^[/~-]|[$<{]/.test(step))) return undefined;
  return homeFolders(workspace, file)
    .map((home) => join(home, ...way))
    .find((folder) => isInside(workspace.root, folder) && workspace.isFolder(folder));
}

function selectedBy(workspace: Workspace, filter: string): Manifest[] {
  return allManifests(workspace, 'package').filter(
    ({ name = '', file }) =>
      [name, basename(name), basename(dirname(file.real))].includes(filter) ||
      isInside(join(workspace.root, filter), file.real),
  );
}

function missingTarget({ runner, target }: ScriptCall, { file, targets }: Manifest): Flaw {
  const similar = closest(target.text, [...targets].slice(0, MOST_SUGGESTIONS));
  return {
    word: target,
    message: `${file.path} has no ${NOUNS[runner]} "${target.text}"`,
    help: similar ? `Did you mean "${similar}"?` : 'Correct the command, or remove it.',
  };
}

function checkCall(
  workspace: Workspace,
  file: SourceFile,
  invocation: CitedCommand,
  call: ScriptCall,
): Flaw | undefined {
  const { runner, target, filter } = call;
  const isDefinedIn = (manifests: Manifest[]) => manifests.some((manifest) => defines(manifest, target.text));
  if (filter && /^[\w@.][\w@./-]*\w$/.test(filter.text) && !isPlaceholder(filter.text)) {
    const selected = selectedBy(workspace, filter.text);
    if (selected[0]) return isDefinedIn(selected) ? undefined : missingTarget(call, selected[0]);
    if (allManifests(workspace, runner).length < 2 || /(?:^|\/)(?:package|pkg|app|workspace)$/.test(filter.text))
      return undefined;
    return {
      word: filter,
      message: `No package is called "${filter.text}"`,
      help: 'Correct the filter, or remove the command.',
    };
  }
  const folder = workingFolder(workspace, file, [invocation.folder, call.folder]);
  if (folder === undefined) return undefined;
  const isPlaced = !filter && (call.folder !== undefined || invocation.isFolderSure);
  // make alone does not look for its file in the folders above.
  const reachable = (isPlaced && runner === 'make' ? [folder] : foldersUp(folder, workspace.root)).flatMap(
    (above) => manifestIn(workspace, above, runner) ?? [],
  );
  const [nearest] = reachable;
  if (!nearest || isDefinedIn(isPlaced ? [nearest] : reachable)) return undefined;
  // Without a `cd`, the prose may still mean another folder.
  return !isPlaced && isListedAnywhere(workspace, runner, target.text) ? undefined : missingTarget(call, nearest);
}

function checkScript(workspace: Workspace, file: SourceFile, invocation: CitedCommand, word: Word): Flaw | undefined {
  const repository = Repository.of(workspace);
  const path = word.text.replace(/^\.\//, '');
  const folder = workingFolder(workspace, file, [invocation.folder]);
  if (folder === undefined || repository.endingWith(path).length > 0) return undefined;
  const places = [folder, ...homeFolders(workspace, file)].map((base) => join(base, path));
  if (places.some((place) => repository.has(place) || repository.mayAppear(place))) return undefined;
  // In a folder that the repository lacks, it is more often a sample than a script that has gone.
  const expected = places.find((place) => workspace.isFolder(dirname(place)));
  if (expected === undefined) return undefined;
  const place = repository.newPlaceOf(workspace.display(expected));
  const help = place ? `It is probably ${place.path} now.` : 'Correct the command, or remove it.';
  return { word, message: `The script ${path} does not exist`, help };
}

function findProblems(workspace: Workspace, file: SourceFile): (Problem & { range: Word })[] {
  return invocationsOf(file).flatMap((invocation) => {
    const { words, block, comment } = invocation;
    // A code span that holds a path alone is `stale/path`'s.
    const script = block.type === 'code' || words.length > 1 ? scriptFileOf(words) : undefined;
    const flaws = [
      ...callsOf(words).map((call) => checkCall(workspace, file, invocation, call)),
      script && checkScript(workspace, file, invocation, script),
    ];
    return flaws.flatMap((flaw) => {
      if (!flaw) return [];
      const { word, message, help } = flaw;
      const whole = { start: words[0]?.start ?? word.start, end: words.at(-1)?.end ?? word.end };
      const sentence = block.type === 'code' ? ([comment, ''] as const) : sentenceAround(file.text, whole, block);
      return deniesCommand(sentence, surroundingsOf(file, block)) ? [] : { at: file, range: word, message, help };
    });
  });
}

const problemLists = () => new WeakMap<SourceFile, ReturnType<typeof findProblems>>();
const SCRIPTS = { 'package.json': '{ "scripts": { "test:unit": "vitest" } }\n' };
const MAKEFILES = { Makefile: 'pdf:\n\ttrue\n', 'site/Makefile': 'html:\n\ttrue\n' };

export const staleCommand: Rule = {
  name: 'stale/command',
  summary: 'A package script, a make, just or task target, or a script file that does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'Commands are what an agent copies most faithfully. A dead one fails, and the agent then guesses another or skips the check.',
  limits:
    'Without a `cd` or a filter, a target counts as present if any manifest of the repository defines it. Nothing is run, so a target that exists may still fail.',
  examples: () => [
    {
      bad: { ...SCRIPTS, 'CLAUDE.md': 'Run `npm run test:units` before a commit.\n' },
      at: 'CLAUDE.md:1',
      good: { ...SCRIPTS, 'CLAUDE.md': 'Run `npm run test:unit` before a commit.\n' },
    },
    {
      bad: { ...MAKEFILES, 'AGENTS.md': '```sh\ncd site\nmake pdf\n```\n' },
      at: 'AGENTS.md:3',
      good: { ...MAKEFILES, 'AGENTS.md': '```sh\ncd site\nmake html\n```\n' },
    },
  ],
  check: (subject) =>
    projectDocuments(subject).flatMap((document) =>
      cached(subject.workspace.memo(problemLists), document.file, () =>
        findProblems(subject.workspace, document.file),
      ).filter(({ range }) => isSent(document, range)),
    ),
};
