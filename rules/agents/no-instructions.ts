import { dirname, join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import { does } from '../faults';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { instructionsOf, isShownOnlyByInstaller, mayBeUnused, otherAgents } from './in-use';

/** A title or a one-line pointer is not worth sharing. */
const SHORTEST_INSTRUCTIONS = 40;
const GUIDE = 'Run `make check` before a commit.\nNever edit the files in gen/ by hand.\n';

function howToShare(
  { harness, workspace }: Subject,
  { path, frontMatter, text }: SourceFile,
): Pick<Problem, 'help' | 'proposal'> {
  const [own = ''] = harness.places.instructions;
  if (!harness.places.expandsImports) return { help: `Make ${own} a link to ${path}, or move the shared text there.` };
  if (!path.endsWith('.md')) return { help: `Move the shared text to ${own}.` };
  const line = `@${relative(dirname(`/${own}`), `/${path}`).replace(/^(?=[^A-Za-z.])/, './')}`;
  const edit = { type: 'create', path: join(workspace.root, own), text: `${line}\n` } as const;
  // Front matter says when one agent is to read the file, and an @ in another folder would become a dead import.
  const isPlain = !frontMatter && (!path.includes('/') || !/(?:^|[\s`"])@/.test(text));
  const isFree = workspace.locate(edit.path).type === 'missing' && isPlain;
  return {
    help: `Write the line ${line} in ${own}.`,
    proposal: isFree ? { action: 'repair', type: 'statement', needsChoice: true, edits: [edit] } : undefined,
  };
}

export const noInstructions: Rule = {
  name: 'agents/no-instructions',
  summary: "An agent in use gets none of the repository's instructions, while another does",
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.agentsMd,
  why: 'Each agent reads its own file names. One that finds none starts without a word about it.',
  limits: 'A settings folder may be generated, or left over from an agent that nobody uses any more.',
  examples: () => [
    {
      bad: { 'AGENTS.md': GUIDE, '.gemini/settings.json': '{}' },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': GUIDE, '.gemini/settings.json': '{ "context": { "fileName": "AGENTS.md" } }' },
    },
  ],
  check(subject) {
    const { harness, context } = subject;
    const others = otherAgents(subject);
    if (others.length === 0 || instructionsOf(subject).length > 0 || isShownOnlyByInstaller(subject)) return [];
    // People also keep plans and notes in the shared folder.
    if (!subject.isNamed && mayBeUnused(subject) && !context.entries.some(({ path }) => path.startsWith('.agents/')))
      return [];
    // Instructions that it has and loses, or gets later, are for other rules to explain.
    const hasOwn = context.entries.some(
      (entry) =>
        !entry.path.startsWith('~') &&
        (entry.kind === 'rule'
          ? entry.class === 'onDemand'
          : entry.kind === 'instructions' && entry.class === 'dropped'),
    );
    if (hasOwn || context.faults.some(({ kind }) => kind === 'not-a-file' || kind === 'setting-ignored')) return [];
    // A file that git ignores is generated, and is absent from a fresh clone by design.
    if (harness.places.instructions.some((name) => subject.workspace.tree.isIgnored(name))) return [];
    const [largest] = others
      .flatMap(instructionsOf)
      .toSorted((a, b) => +(a.kind === 'rule') - +(b.kind === 'rule') || b.text.length - a.text.length);
    if (!largest || largest.text.trim().length < SHORTEST_INSTRUCTIONS) return [];
    const { file, text } = largest;
    const reader = others.find((agent) => instructionsOf(agent).includes(largest));
    return [
      {
        at: file,
        range: file.lineAround(0),
        message: (agents) =>
          `${does(agents, 'get')} none of this repository's instructions, while ${reader?.harness.label} gets ${file.path}`,
        ...howToShare(subject, file),
        affected: text,
        key: 'no-instructions',
        source: sourceOf(harness),
      },
    ];
  },
};
