import { runsToDelete, SIZEABLE } from '../../src/prose/claims';
import { sizeOf } from '../../src/prose/passage';
import { stackIn } from '../../src/prose/stack-list';
import { listOf } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const MANIFEST = { 'package.json': '{ "dependencies": { "react": "^19.1.0", "zod": "4.0.0", "vite": "^7.0.0" } }' };

export const stack: Detector = {
  name: 'redundant/stack',
  aliases: ['RED-TECHSTACK'],
  formerNames: ['redundant/stack-notes'],
  summary: 'The text lists languages and packages that the manifests declare',
  severity: 'info',
  evidence: 'enforced',
  optIn: true,
  source: SOURCES.claudeBestPractices,
  why: 'The manifest says the same, is read when it matters, and stays right when a version changes.',
  limits:
    'It takes only lines with nothing but declared names, matching versions and plain roles such as "testing". It reads npm, Python, Cargo, Go, Bundler, Gradle, Maven, Composer and .csproj manifests up to two folders deep.',
  examples: () => [
    {
      bad: { ...MANIFEST, 'CLAUDE.md': '## Stack\n\n- React 19\n- Validation: Zod\n- Vite for bundling\n' },
      at: 'CLAUDE.md:3-5',
      good: { ...MANIFEST, 'CLAUDE.md': '## Stack\n\n- Parse every request body with Zod\n' },
    },
  ],
  *find(page, { workspace }) {
    for (const group of page.groups) {
      const entries = stackIn(page, group, workspace);
      if (!entries) continue;
      // A long list that is mostly remarks would be left with holes in it.
      const all = [...entries.values()].flat();
      const isMostlyRemarks = all.filter(({ isPlain }) => isPlain).length * 3 < all.length;
      if (isMostlyRemarks && sizeOf([...entries.keys()]) >= SIZEABLE) continue;
      const runs = runsToDelete(
        page,
        group,
        (passage) => !passage.instructs && !!entries.get(passage)?.every(({ isPlain }) => isPlain),
      );
      for (const passages of runs) {
        const declared = passages.flatMap((passage) => entries.get(passage) ?? []).flatMap((entry) => entry.declared);
        yield {
          passages,
          message: `This list names what is already declared in ${listOf([...new Set(declared.map(({ manifest }) => manifest))])}`,
          help: 'Delete it. Mention a package only to say how this project uses it.',
          proposal: { action: 'delete', type: 'fact' },
        };
      }
    }
  },
};
