import { sum } from '../../text/collections';
import { formatNumber, plural } from '../../text/words';
import type { ListingBudget } from '../context';
import { faultIn } from '../faults';
import { fieldRange } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { addListed, addUnlisted } from '../listings';
import type { Places } from './places';
import { BUDGET, fitting } from './skill-budget';
import { findSkills } from './skill-discovery';
import { skillEntry } from './skill-file';

// Recorded sizes: the entries of the built-in skills, and the words before the names that did not fit.
const BUILT_IN_SKILLS = { 'customize-cloud-agent': 444, 'github-pr-media': 325 };
const OVERFLOW_CHARACTERS = 46;
const LONGEST_OVERFLOW = 5000;

export function loadSkills(ledger: Ledger, places: Places): ListingBudget {
  const skills = findSkills(ledger, places).map((skill) => ({ ...skill, entry: skillEntry(skill, skill.location) }));
  const builtIns = Object.entries(BUILT_IN_SKILLS).filter(([name]) => !skills.some((skill) => skill.name === name));
  // The built-in skills stand between the user's skills and the commands.
  const firstCommand = skills.filter(({ kind }) => kind === 'skill').length;
  const all = skills
    .map(({ name, entry }): [string, number] => [name, entry.length])
    .toSpliced(firstCommand, 0, ...builtIns);
  const lengths = all.map(([, length]) => length);
  const fit = fitting(lengths);
  const names = all.slice(fit).map(([name]) => `${name}, `.length);
  const ownAmong = (count: number) => (count <= firstCommand ? count : Math.max(firstCommand, count - builtIns.length));
  const whole = ownAmong(fit);
  const named = ownAmong(fit + fitting(names, LONGEST_OVERFLOW - OVERFLOW_CHARACTERS + ', '.length));

  const remedy = 'Shorten the longest descriptions, or switch off the skills that you do not use.';
  for (const [index, skill] of skills.entries()) {
    const { name, kind, file, entry } = skill;
    const switchOff = `"${name}" under disabledSkills in ~/.copilot/settings.json`;
    if (index < whole) {
      addListed(ledger, skill, entry, switchOff);
      if (!skill.isBorrowed) ledger.fault(...skill.faults);
      continue;
    }
    const reason = `the listing is over its ${formatNumber(BUDGET)} characters`;
    const text = index === named - 1 ? `${name}\n` : `${name}, `;
    if (index < named) addListed(ledger, skill, text, switchOff, `its name only: ${reason}`);
    else addUnlisted(ledger, skill, { reason: `not listed: ${reason}, and so is the line of further names`, remedy });
    const path = ledger.workspace.display(skill.path);
    ledger.add({
      path,
      file,
      name,
      kind: `${kind}-listing`,
      class: 'dropped',
      reason,
      remedy,
      text: skill.description,
    });
  }

  const needed = sum(lengths);
  const over = skills.slice(whole);
  const [first] = over;
  if (first) {
    ledger.frame(OVERFLOW_CHARACTERS);
    ledger.fault(
      faultIn(first.file, fieldRange(first.file, 'description'), {
        kind: 'listing-over-budget',
        cause: `it needs ${formatNumber(needed)} characters and gets ${formatNumber(BUDGET)}, so ${plural(over.length, 'skill')} of ${formatNumber(skills.length)} ${over.length === 1 ? 'is' : 'are'} listed by name only${named < skills.length ? ' or not at all' : ''}, from ${first.name} on`,
        remedy,
        affected: over.map(({ description }) => description).join('\n'),
        mayBeMeant: over.every(({ isBorrowed }) => isBorrowed),
        recording: 'budget-over',
      }),
    );
  }
  return { budget: BUDGET, needed, unit: 'characters' };
}
