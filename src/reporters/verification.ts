import type { Difference, Verification } from '../probes/verify/verify';
import { formatNumber, plural } from '../text/words';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const HEADINGS = {
  missing: 'Predicted but not sent',
  unexpected: 'Sent but not predicted',
  changed: 'Sent in other words than predicted',
} as const;
const MOST_SHOWN = 15;

function extentOf({ type, extent, kind, path }: Difference): string {
  if (path === null) return "more than the agent's headers explain";
  if (extent === 'repeat') return `sent ${type === 'missing' ? 'less' : 'more'} often than predicted`;
  if (kind?.endsWith('-listing')) return 'its entry in the listing';
  return extent === 'whole' ? 'all of it' : 'part of it';
}

function describe(difference: Difference, colors: Colors): string[] {
  const { path, line, tokens, predicted, sent } = difference;
  const place = path === null ? 'text from none of the copied files' : `${path}${line ? `:${line}` : ''}`;
  const quote = (label: string, text?: string) =>
    text === undefined ? [] : [`    ${colors.dim(label.padEnd(10))} ${inertLine(text)}`];
  return [
    `  ${colors.bold(inertLine(place))}  ${extentOf(difference)}, ${plural(tokens, 'token')}`,
    ...quote('predicted:', predicted),
    ...quote('sent:', sent),
  ];
}

function section(heading: string, differences: Difference[], colors: Colors): string[] {
  if (differences.length === 0) return [];
  const more = differences.length - MOST_SHOWN;
  return [
    '',
    colors.red(heading),
    ...differences.slice(0, MOST_SHOWN).flatMap((difference) => describe(difference, colors)),
    ...(more > 0 ? [`  and ${formatNumber(more)} more; --json has them all`] : []),
  ];
}

function verdict({ matches, entries, differences, version, recordedVersion }: Verification, colors: Colors): string {
  if (matches) {
    const checked =
      entries === 0 ? 'none of your files was predicted' : `${plural(entries, 'entry', 'entries')} sent as predicted`;
    return `${colors.green('No difference:')} ${checked}, and nothing ${entries === 0 ? 'was sent' : 'else of yours'}.`;
  }
  const release = version === recordedVersion ? '' : ` The prediction was recorded from version ${recordedVersion}.`;
  return `${colors.red(`${plural(differences.length, 'difference')}.`)}${release}`;
}

export function renderVerification(verification: Verification, colors: Colors): string {
  const { label, version, model, tokenizer, tokens, differences, unchecked } = verification;
  const sizes = table(
    [
      ['  Your files, predicted', formatNumber(tokens.predicted), ''],
      ['  Your files, measured', formatNumber(tokens.added), colors.dim('the request, less the built-in part')],
      [
        '  Built-in, measured',
        formatNumber(tokens.builtIn),
        colors.dim('prompt and tools in an empty repository, headless'),
      ],
    ],
    'lrl',
  );
  const counting = `${tokenizer.id} tokens, ${tokenizer.exact ? 'exact' : 'estimated'}`;
  return [
    `${colors.bold(`${label} ${version}`)} ${colors.dim(inertLine(`(${model ? `${model}; ` : ''}${counting})`))}`,
    ...sizes,
    ...Object.entries(HEADINGS).flatMap(([type, heading]) =>
      section(
        heading,
        differences.filter((difference) => difference.type === type),
        colors,
      ),
    ),
    ...(unchecked.length > 0 ? ['', 'Not checked'] : []),
    ...unchecked.map(({ name, reason }) => inertLine(`  ${name}: ${reason}`)),
    '',
    verdict(verification, colors),
  ].join('\n');
}
