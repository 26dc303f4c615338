import { stopsOf } from '../../src/prose/file-listings';
import { sizeOf, titleOf } from '../../src/prose/passage';
import { withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { stackIn } from '../../src/prose/stack-list';
import { anyCase } from '../../src/text/any-case';
import { listOf } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 140;
/** Words that make a choice between tools, which no manifest records. */
const CHOICE = anyCase(/\b(?:not|no|only|pinned|rather than|package manage\w+|pnpm|yarn|co-?located)\b/);
/** The oldest runtime to support limits every line of code. */
const RUNTIME_FLOOR = anyCase(
  /\b(?:python|node(?:\.js)?|java|go|ruby|php|rust)\W{0,4}(?:(?:>=|≥) ?\d|v?\d[\d.]{0,8}(?:\+| or (?:later|newer)))/,
);
/** A line that opens with a tool's config file belongs to a tour. */
const CONFIG_FILE = /\.\w+$/;
const MANIFEST = { 'Cargo.toml': '[dependencies]\ntokio = "1"\nserde = "1"\nclap = "4"\n' };

export const stackNotes: Detector = {
  name: 'redundant/stack-notes',
  aliases: ['RED-TECHSTACK'],
  summary: 'A list of declared packages with a few words on each',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'The names are in the manifest, and what a well-known package is for the model knows. The remarks matter at most when a dependency is chosen or changed.',
  limits:
    'It does not judge the remarks, so the list moves to a document and nothing is deleted. Lines that give an order stay.',
  examples: () => [
    {
      bad: {
        ...MANIFEST,
        'AGENTS.md':
          '## Dependencies\n\n- tokio: drives the sockets and timers of the daemon\n- serde: reads and writes the messages on the wire\n- clap: turns the arguments into typed options\n',
      },
      at: 'AGENTS.md:1-5',
      good: { ...MANIFEST, 'AGENTS.md': '## Dependencies\n\n- Never block a tokio worker\n' },
    },
  ],
  *find(page, { workspace }) {
    if (!page.isShared) return;
    for (const group of page.groups) {
      const entries = group.block.type === 'paragraph' ? undefined : stackIn(page, group, workspace);
      if (!entries) continue;
      const listed = [...entries.keys()].filter(
        (passage) =>
          entries.get(passage)?.some(({ opensWithName }) => opensWithName) &&
          !(
            passage.instructs ||
            passage.isAnchored ||
            passage.isPointer ||
            passage.has(CHOICE) ||
            passage.has(RUNTIME_FLOOR)
          ) &&
          !stopsOf(page, passage, workspace.tree).some(({ isPresent, name }) => isPresent && CONFIG_FILE.test(name)) &&
          !passage.text.split('`').some((part, index) => index % 2 === 1 && part.includes(' ')),
      );
      if (sizeOf(listed) < SMALLEST) continue;
      const passages = withLead(page, listed);
      const declared = listed.flatMap((passage) => entries.get(passage) ?? []).flatMap((entry) => entry.declared);
      yield {
        passages,
        ranges: withEmptiedHeading(page, listed[0]?.section, passages),
        message: `Describes packages that are declared in ${listOf([...new Set(declared.map(({ manifest }) => manifest))])}`,
        help: 'Move the list to a document, or cut it down to the choices that the manifest does not explain.',
        key: titleOf(listed[0]?.section),
        proposal: {
          action: 'move',
          type: 'fact',
          destination: { to: 'document', when: 'you choose, add or upgrade a dependency' },
        },
      };
    }
  },
};
