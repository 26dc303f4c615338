import type { Comparison } from '../../audit/run/comparison';
import { formatNumber } from '../../text/words';
import { getTokenizer } from '../../tokens';
import type { Cell, Table } from '../overview-tables';
import { changeRows, describeChange, describeSection, labelOfAgent, signed, startsOf } from './wording';

const MOST_SECTIONS = 5;

export function comparisonTable(comparison: Comparison): Table {
  const { compliance } = comparison;
  return {
    title: 'Resident tokens',
    align: 'lrrll',
    columns: ['Agent', 'Before', 'After', 'Change', 'Counted in'],
    rows: startsOf(comparison).map((start) => {
      const { label, accuracy } = getTokenizer(start.tokenizer);
      const agent = labelOfAgent(start.harness);
      return [
        start.cwd ? { prose: `${agent}, started in ${start.cwd}` } : agent,
        formatNumber(start.before),
        formatNumber(start.after),
        describeChange(start, comparison),
        `${label} tokens, ${accuracy}`,
      ];
    }),
    note: compliance && `Compliance: ${compliance.before} before, ${compliance.after} after, of 100.`,
  };
}

export function changesTable(comparison: Comparison): Table {
  return {
    title: 'What changed',
    align: 'llrll',
    columns: ['What changed', 'Section', 'Tokens', 'How', 'For'],
    rows: changeRows(comparison).flatMap(({ part, label, change, agents }): Cell[][] => [
      [{ prose: label }, '', signed(part), change, agents],
      ...part.sections.slice(0, MOST_SECTIONS).map((section) => {
        const [heading, how] = describeSection(section);
        return ['', { prose: heading }, signed(section), how, ''];
      }),
    ]),
  };
}
