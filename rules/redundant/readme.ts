import { runsToDelete } from '../../src/prose/claims';
import { shinglesOf } from '../../src/prose/copies';
import { type Passage, sizeOf } from '../../src/prose/passage';
import { COMMANDS_TITLE } from '../../src/prose/wording';
import { join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SHORTEST_RUN = 100;
const SHARED_PART = 0.85;
const LONGEST_README = 200_000;
const FEATURES =
  '- Takes orders by card, invoice or voucher\n- Prints shipping labels for four carriers\n- Sends a reminder when a basket is left behind\n';

function readmeShingles(original: SourceFile): Set<string> {
  return new Set(shinglesOf(original.text.slice(0, LONGEST_README)));
}

export const readme: Detector = {
  name: 'redundant/readme',
  summary: 'Description that is copied from the README',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.evaluatingAgentsMd,
  why: 'The agent opens the README when it needs the background. A resident copy is paid for on every task and drifts from the original.',
  limits:
    'The README is not resident, so the agent sees this text only if it looks. Rules and everyday commands are therefore left alone.',
  examples: () => [
    {
      bad: { 'README.md': `# Shop\n\n${FEATURES}`, 'CLAUDE.md': `Prices are in cents.\n\n${FEATURES}` },
      at: 'CLAUDE.md:3-5',
      good: { 'README.md': `# Shop\n\n${FEATURES}`, 'CLAUDE.md': 'Prices are in cents.\n' },
    },
  ],
  *find(page, { workspace, pages }) {
    if (!page.isInRepository || sizeOf(page.passages) < SHORTEST_RUN) return;
    const folder = join(workspace.root, page.folder);
    const name = workspace.list(folder).find((child) => /^readme(?:\.(?:md|rst|txt))?$/i.test(child.name))?.name;
    const original = name === undefined ? undefined : workspace.read(join(folder, name));
    if (!original || pages.some(({ file }) => file === original)) return;
    const known = original.memo(readmeShingles);
    const isCopied = (passage: Passage) => {
      const shingles = shinglesOf(passage.text);
      const shared = shingles.filter((shingle) => known.has(shingle)).length;
      return shared > 0 && shared >= shingles.length * SHARED_PART && !passage.instructs && !passage.isEveryday;
    };
    for (const group of page.groups) {
      if (page.titlesUp(group.passages[0]?.section).some((title) => COMMANDS_TITLE.test(title))) continue;
      for (const passages of runsToDelete(page, group, isCopied)) {
        if (sizeOf(passages) < SHORTEST_RUN) continue;
        yield {
          passages,
          message: `Repeats what ${original.path} says`,
          help: 'Delete it, or replace it with a line that says when to read the README.',
          proposal: { action: 'delete', type: 'duplicate' },
        };
      }
    }
  },
};
