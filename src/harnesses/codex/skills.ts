import { numberAt, sum, uniqueBy } from '../../text/collections';
import { compareText, formatNumber, plural } from '../../text/words';
import type { Model } from '../../tokens/models';
import { relative } from '../../workspace/paths';
import type { ListingBudget } from '../context';
import { faultIn } from '../faults';
import { fieldRange } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import type { CodexConfig } from './config';
import {
  builtInLines,
  costOfTable,
  fitLines,
  type Line,
  listingBudget,
  listingCostOf,
  renderListing,
} from './skill-budget';
import { findSkills, isSwitchedOff, type Skill, skillRoots } from './skill-discovery';

interface Fitted extends Line {
  skill: Skill;
  /** What remains of the description; undefined when the line is left out. */
  kept: string | undefined;
}

const BUILT_IN_STAND_IN = '/home/user/.codex/skills/.system';

function reportOverflow(ledger: Ledger, lines: Fitted[], { budget, needed }: ListingBudget): void {
  const leftOut = lines.filter(({ kept }) => kept === undefined);
  const shortened = lines.filter(({ kept, description }) => kept !== undefined && kept !== description);
  const [first] =
    leftOut.length > 0 ? leftOut : shortened.toSorted((a, b) => b.description.length - a.description.length);
  if (!first) return;
  const outcome =
    leftOut.length > 0
      ? `about ${plural(leftOut.length, 'skill')} of ${formatNumber(lines.length)} ${leftOut.length === 1 ? 'is' : 'are'} left out, from ${first.name} on`
      : `${plural(shortened.length, 'description')} of ${formatNumber(lines.length)} ${shortened.length === 1 ? 'loses its' : 'lose their'} end`;
  ledger.fault(
    faultIn(first.skill.file, fieldRange(first.skill.file, leftOut.length > 0 ? 'name' : 'description'), {
      kind: 'listing-over-budget',
      cause: `it needs about ${formatNumber(needed)} tokens, paths included, and gets ${formatNumber(budget)}, so ${outcome}`,
      remedy:
        leftOut.length > 0
          ? 'Switch off the skills that you do not use, or raise skills.max_context_tokens.'
          : 'Start each description with its trigger, and shorten the longest.',
      affected: lines
        .map((line) =>
          line.kept === undefined ? renderListing(line, line.description) : line.description.slice(line.kept.length),
        )
        .join(''),
      recording: leftOut.length > 0 ? 'skills-budget-600' : 'skills-budget-300-described',
    }),
  );
}

function addSkill(ledger: Ledger, line: Fitted, isDescribed: boolean, budget: number): void {
  const { skill, kept, name } = line;
  const common = { path: ledger.workspace.display(skill.path), file: skill.file, kind: 'skill-listing', name } as const;
  const lost = kept === undefined ? renderListing(line, line.description) : line.description.slice(kept.length);
  if (kept !== undefined) {
    const reason = `its line in the listing of skills${isDescribed ? '' : ': name and path, since descriptions are off by default'}`;
    const switchOff = `[[skills.config]] with name = "${name}" and enabled = false, in ~/.codex/config.toml`;
    ledger.add({ ...common, class: 'resident', reason, text: renderListing(line, kept), switchOff });
  }
  if (lost !== '') {
    const reason = `the listing is over its ${formatNumber(budget)} tokens`;
    ledger.add({
      ...common,
      class: 'dropped',
      reason,
      remedy: 'List fewer skills, or raise skills.max_context_tokens.',
      text: lost,
    });
  }
  ledger.addFile(skill.path, skill.file, {
    kind: 'skill',
    class: 'onDemand',
    reason: 'read when the skill is used',
    name,
  });
  if (isDescribed) ledger.fault(...skill.descriptionFaults);
}

/** Loads the skills. Gives the listing's budget and the size of the agent's own lines. */
export function loadSkills(
  ledger: Ledger,
  config: CodexConfig,
  model: Model,
): { listing: ListingBudget; builtIn: number } {
  const { workspace } = ledger;
  const isDescribed = config.value('features', 'omit_skill_descriptions') === false;
  const skills = findSkills(ledger, config);
  const hasBuiltIns = config.value('skills', 'bundled', 'enabled') !== false;
  const builtIns = builtInLines(isDescribed, (name) => hasBuiltIns && !isSwitchedOff(ledger, config, name));
  const used = new Set(skills.map(({ root }) => root));
  const roots = uniqueBy(skillRoots(ledger, config), ({ root }) => root).filter(({ root, isBuiltIn }) =>
    isBuiltIn ? builtIns.length > 0 : used.has(root),
  );
  const aliasOf = (path: string) => `r${roots.findIndex(({ root }) => root === path)}`;
  const rows = roots.map(({ root, isBuiltIn }) => ({
    isBuiltIn,
    text: `- \`${aliasOf(root)}\` = \`${root ? workspace.standIn(root) : BUILT_IN_STAND_IN}\`\n`,
  }));
  const table = rows.map(({ isBuiltIn, text }) => (isBuiltIn ? '' : text)).join('');
  if (table)
    ledger.add({ path: '.', kind: 'framing', class: 'resident', reason: 'the table of skill folders', text: table });

  const own = skills
    .toSorted((a, b) => +a.isUsers - +b.isUsers || compareText(a.name, b.name) || compareText(a.path, b.path))
    .map((skill) => ({
      skill,
      name: skill.name,
      location: `${aliasOf(skill.root)}/${relative(skill.root, skill.path)}`,
      description: isDescribed ? skill.description : '',
    }));
  const lines = [...builtIns, ...own];
  const budget = listingBudget(model.window, numberAt(config.value('skills', 'max_context_tokens')));
  const tableCost = costOfTable(rows.map(({ text }) => text).join(''));
  const listing = {
    budget,
    needed: tableCost + sum(lines.map((line) => listingCostOf(renderListing(line, line.description)))),
    unit: 'tokens',
  } as const;

  const kept = fitLines(lines, budget - tableCost);
  const fitted = own.map((line, index) => ({ ...line, kept: kept[builtIns.length + index] }));
  for (const line of fitted) addSkill(ledger, line, isDescribed, budget);
  reportOverflow(ledger, fitted, listing);
  return { listing, builtIn: sum(builtIns.map((line, index) => renderListing(line, kept[index] ?? '').length)) };
}
