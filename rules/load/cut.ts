import type { Fault } from '../../src/harnesses/context';
import { listOf, shorten } from '../../src/text/words';
import { numberedLines } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

function describeCut({ file, range, cause }: Fault): string {
  if (!file || !range) return `: ${cause}`;
  const firstLost = range.start + Math.max(0, file.slice(range).search(/\S/));
  const headings = file.markdown.sections
    .filter(({ start }) => start >= range.start)
    .map(({ heading }) => `"${shorten(heading.content, 40)}"`);
  const sections =
    headings.length > 0
      ? `. The model never sees the ${headings.length === 1 ? 'section' : 'sections'} ${listOf(headings, 4)}`
      : '';
  return ` at line ${file.lines.lineAt(firstLost)} ("${shorten(file.slice(file.lineAround(firstLost)), 50)}"): ${cause}${sections}`;
}

export const cut: Rule = {
  name: 'load/cut',
  summary: 'Instructions past a size limit, which the model never sees',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.codexInstructions,
  why: 'Agents cut instruction files and memory at a fixed size. The end goes first, which is where the newest rules tend to be.',
  limits: 'It uses the limit that the settings files give. A limit raised on the command line is not seen.',
  examples: () => [
    {
      bad: {
        'AGENTS.md': `${numberedLines(800, 'Keep each change small and tested.')}\n## Release\nNever push tags.\n`,
      },
      at: 'AGENTS.md:783-803',
      good: { 'AGENTS.md': '## Release\nNever push tags.\n' },
    },
  ],
  check: (subject) => [
    ...problemsOf(
      subject,
      'cut',
      (fault, agents) => `${does(agents, 'stop reading')}${describeCut(fault)}`,
      () => ({ key: 'cut' }),
    ),
    ...problemsOf(subject, 'output-cut', ({ cause }, agents) => `${does(agents, 'cut')} this output: ${cause}`),
  ],
};
