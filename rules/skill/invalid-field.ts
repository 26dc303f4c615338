import { isRecord } from '../../src/text/collections';
import { formatNumber, listOf, shorten } from '../../src/text/words';
import type { Rule, Severity } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, headerExample } from './reading/examples';
import { breach, fieldText, isHouseStyle, lengthOf, rangeOf, skillsOf } from './reading/skills';

const LONGEST_COMPATIBILITY = 500;

/** `severity` is lower for what the specification words but its validator lets pass. */
type Flaw = [key: string, fact: string, help: string, severity?: Severity];

function* flawsOf(values: Record<string, unknown>, isLoose: boolean): Iterable<Flaw> {
  const { license, compatibility, metadata } = values;
  if (fieldText(license) === undefined)
    yield ['license', 'is not a string', 'Give the name of the licence, or of its file.', 'warn'];

  const needs = fieldText(compatibility)?.trim();
  if (needs === undefined) yield ['compatibility', 'is not a string', 'Write the requirements as one line of text.'];
  else if (lengthOf(needs) > LONGEST_COMPATIBILITY) {
    const fact = `has ${formatNumber(lengthOf(needs))} characters, over the ${LONGEST_COMPATIBILITY} allowed`;
    yield ['compatibility', fact, 'Move the details to the body.'];
  } else if (needs === '' && compatibility !== undefined) yield ['compatibility', 'is empty', 'Remove it.', 'warn'];

  if (isRecord(metadata)) {
    const nested = Object.keys(metadata).filter((key) => fieldText(metadata[key]) === undefined);
    const names = listOf(
      nested.map((key) => `\`${shorten(key, 40)}\``),
      3,
    );
    if (nested.length > 0 && !isLoose)
      yield ['metadata', `holds a list or a map in ${names}, where strings belong`, 'Write each as a string.', 'info'];
  } else if (metadata !== undefined && metadata !== null)
    yield ['metadata', 'is not a map', 'Write it as indented `key: value` lines.'];

  const tools = values['allowed-tools'];
  if (fieldText(tools) === undefined && !(isLoose && Array.isArray(tools))) {
    const severity = Array.isArray(tools) ? 'info' : undefined;
    yield ['allowed-tools', 'is not a string', 'Write the tools on one line, with spaces between them.', severity];
  }
}

export const invalidField: Rule = {
  name: 'skill/invalid-field',
  summary: 'A `license`, `compatibility`, `metadata` or `allowed-tools` has the wrong type or length',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'An agent that reads front matter into fixed types refuses the whole skill over one such field.',
  limits:
    'Most agents never read these fields. Forms that the reference validator lets pass, such as a list of tools, rank lower.',
  examples: () => [headerExample(`name: release\n${DESCRIPTION}\ncompatibility: ${'Needs git. '.repeat(50)}`, 4)],
  check: (subject) =>
    skillsOf(subject).flatMap((skill) =>
      [...flawsOf(skill.values ?? {}, skill.isLoose)].flatMap(([key, fact, help, severity]) =>
        // A lapse that no agent or validator minds matters only in a published skill, and only if it is a slip.
        severity === 'info' &&
        (!subject.isPublished ||
          isHouseStyle(subject, skill, (values) => [...flawsOf(values, false)].some(([own]) => own === key)))
          ? []
          : breach(subject, skill, { range: rangeOf(skill, key), message: `\`${key}\` ${fact}`, help, key, severity }),
      ),
    ),
};
