import type { Passage } from '../../src/prose/passage';
import { withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { plural } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SHORTEST_ENCODED = 400;
const SMALLEST_DUMP = 1200;
const FEWEST_DUMP_LINES = 40;
const FEWEST_CODE_LINES = 100;
const DATA = /^(?:json[c5l]?|ndjson|xml|svg|csv|tsv|log|ya?ml|sql|diff|html)\b/i;
const OUTPUT_LINE = /^\s{0,9}(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:|at \S+ ?\(|File ")/gm;

function encodedLength({ text }: Passage): number {
  const runs = text.match(/[A-Za-z\d+/=]{60,}/g) ?? [];
  return runs.reduce((total, run) => total + run.length, 0);
}

function kindOf(passage: Passage): string | undefined {
  const { block, size, text } = passage;
  if (size < SHORTEST_ENCODED || text.includes('PRIVATE KEY')) return undefined;
  if (encodedLength(passage) >= Math.max(SHORTEST_ENCODED, size * 0.7)) return 'Encoded data';
  if (size < SMALLEST_DUMP) return undefined;
  if (text.startsWith('<svg')) return 'An inline image';
  if (block.type !== 'code' || passage.forbids || passage.group.lead?.instructs) return undefined;
  const lines = block.endLine - block.line - 1;
  const isData = DATA.test(block.info ?? '') || /^\s*[{[]\s*["{]/.test(block.content.slice(0, 200));
  if ((text.match(OUTPUT_LINE)?.length ?? 0) * 2 > lines + 1) return `Pasted output of ${plural(lines, 'line')}`;
  if (isData && (lines >= FEWEST_DUMP_LINES || size >= SMALLEST_DUMP * 2))
    return `Pasted data of ${plural(lines, 'line')}`;
  const isSource = !/^(?:|text|(?:ba|z)?sh|shell|console|powershell|markdown|md)$/i.test(block.info ?? '');
  return isSource && lines >= FEWEST_CODE_LINES ? `Pasted code of ${plural(lines, 'line')}` : undefined;
}

export const blob: Detector = {
  name: 'redundant/blob',
  summary: 'The instructions hold encoded data, or a long dump of data, output or code',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeCosts,
  why: 'Data is dear in tokens and is needed only by the task that works with it. A model sees a base64 image as text, not as a picture.',
  limits: 'It goes by form and size, and cannot tell whether a long example is one that most tasks copy.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `# Shop\n\n![logo](data:image/png;base64,${'iVBORw0KGgo1'.repeat(60)})\n` },
      at: 'CLAUDE.md:3',
      good: { 'CLAUDE.md': '# Shop\n\n![logo](docs/logo.png)\n' },
    },
  ],
  *find(page) {
    if (!page.isShared) return;
    for (const passage of page.passages) {
      const kind = kindOf(passage);
      if (!kind || (passage.isProse && (passage.forbids || passage.isAnchored))) continue;
      const passages = withLead(page, [passage]);
      yield {
        passages,
        ranges: withEmptiedHeading(page, passage.section, passages),
        message: `${kind} is sent with every request`,
        help: 'Move it to a file, and say here when to open that file.',
        proposal: {
          action: 'move',
          type: 'fact',
          destination: { to: 'document' },
        },
      };
    }
  },
};
