import { cached, numberAt, sum } from '../../text/collections';
import { formatNumber, listOf, plural } from '../../text/words';
import type { Model } from '../../tokens/models';
import { dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { ListingBudget } from '../context';
import { faultIn } from '../faults';
import { fieldRange } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { frontMatterOf } from './front-matter';
import { headerFaults } from './header-faults';
import { originOf, type Plugin } from './plugins/plugin';
import type { Settings } from './settings';
import {
  BUILT_IN_SKILLS,
  builtInLines,
  grantDescriptions,
  type Line,
  lineOf,
  listingBudget,
  widthOf,
} from './skill-budget';
import { findCandidates, findDeeperSkills, type SkillCandidate } from './skill-discovery';
import { listingLine, readSkillFile, type SkillFile } from './skill-file';

interface Skill extends Omit<SkillCandidate, 'description'>, SkillFile {
  file: SourceFile;
}

interface Listed extends Line {
  skill: Skill;
  text: string;
  bare: string;
}

const LONGEST_SIGNPOST = 300;

/** The recorded names of the agent's own commands that are not in the listing. */
const OWN_COMMANDS = `agents batch clear compact config context debug doctor export help hooks insights mcp memory model
  plan release-notes resume skills status statusline tasks verify`;

function addBody(ledger: Ledger, skill: Skill, reason: string, remedy?: string): void {
  const { path, file, kind, name, plugin, globs, loadsIn } = skill;
  const scope = globs && { globs, folder: dirname(dirname(dirname(dirname(path)))) };
  const listing = scope || loadsIn ? listingLine(name, undefined, skill.description) : undefined;
  const fields = {
    kind,
    class: 'onDemand',
    reason,
    remedy,
    name,
    scope,
    loadsIn,
    listing,
    ...originOf(plugin),
  } as const;
  ledger.addFile(path, file, fields, [frontMatterOf(file).body]);
  if (plugin?.installed) return;
  ledger.fault(...skill.faults, ...headerFaults(file, kind));
  // A file of one word is a link that was checked out as text, which is a fault of its own.
  if (
    !plugin ||
    /\/readme\.md$|\/references\//i.test(path) ||
    !/\S\s+\S/.test(file.text) ||
    skill.isDescribed ||
    skill.isManual ||
    skill.faults.length > 0
  )
    return;
  ledger.fault(
    faultIn(file, file.lineAround(0), {
      kind: 'plugin-part-unread',
      cause: `it has no \`description\`, so the model is not told of this ${kind}`,
      remedy: 'Add one, unless only the user is to start it.',
      // A command is mostly typed by the user, for whom it still works.
      mayBeMeant: kind === 'command',
      recording: 'plugins-directory-marketplace',
    }),
  );
}

/** The setting does not reach into plugins. */
function overrideOf({ name, plugin }: Skill, settings: Settings): string | undefined {
  return plugin ? undefined : settings.text('skillOverrides', name);
}

/** Why a skill that loads is not in the listing, and what would put it there. */
function whyHidden(skill: Skill, settings: Settings): [reason: string, remedy?: string] | undefined {
  const override = overrideOf(skill, settings);
  if (settings.denies('Skill'))
    return ['not listed: permissions.deny has Skill', 'Remove Skill from permissions.deny.'];
  if (override === 'off' || override === 'user-invocable-only') {
    return [`not listed: skillOverrides sets it to ${override}`, 'Remove it from skillOverrides.'];
  }
  if (skill.isManual) return ['not listed: only the user can start it', 'Remove `disable-model-invocation`.'];
  if (skill.plugin)
    return skill.isDescribed ? undefined : ['not listed: a plugin must describe it', 'Give it a `description`.'];
  return skill.globs && [`listed when the agent touches ${skill.globs.join(', ')}`, 'Remove `paths`.'];
}

function dropShadowed(ledger: Ledger, skill: Skill, winner: Skill): void {
  const { path, file, kind, name } = skill;
  const cause = `the ${winner.kind} ${ledger.workspace.display(winner.path)} has the same name, ${name}, and takes precedence`;
  const remedy = 'Rename or delete one of the two.';
  ledger.addFile(path, file, { kind, class: 'dropped', reason: cause, remedy, name, ...originOf(skill.plugin) });
  if (file.text === winner.file.text || skill.plugin?.installed) return;
  const body = file.slice(frontMatterOf(file).body).trim();
  // A command that only starts its namesake loses nothing.
  const mayBeMeant = kind === 'command' && body.length <= LONGEST_SIGNPOST && body.includes(name);
  const faultKind = kind === 'skill' ? 'name-taken' : 'shadowed';
  ledger.fault(
    faultIn(file, file.lineAround(0), { kind: faultKind, cause, remedy, mayBeMeant, recording: 'skills-precedence' }),
  );
}

/** Reads the candidates, each real file once, and gives those that are offered to the model. */
function readVisible(ledger: Ledger, settings: Settings, candidates: SkillCandidate[]): Skill[] {
  const longest = numberAt(settings.value('skillListingMaxDescChars'));
  const deeper = new Set(settings.isBare ? [] : findDeeperSkills(ledger));
  // A file is read once for the user and the project, and once more for a plugin that holds it too.
  const seenBy = new Map<boolean, Set<SourceFile>>();
  const visible = new Map<string, Skill>();
  for (const candidate of [...candidates, ...deeper]) {
    const file = ledger.open(candidate.path, 'skills-layout');
    const { description } = candidate;
    const seen = cached(seenBy, candidate.plugin !== undefined, () => new Set());
    if (!file || (seen.has(file) && description === undefined)) continue;
    seen.add(file);
    const read: SkillFile =
      description !== undefined
        ? { description, isDescribed: true, isManual: false, faults: [] }
        : readSkillFile(file, candidate.kind, longest);
    const skill = { ...candidate, ...read, file };
    const hidden = deeper.has(candidate)
      ? (['listed when the agent works in its folder'] as const)
      : whyHidden(skill, settings);
    const winner = visible.get(skill.name);
    if (skill.rejection) {
      const { cause: reason, remedy } = skill.rejection;
      ledger.addFile(skill.path, file, {
        kind: skill.kind,
        class: 'dropped',
        reason,
        remedy,
        name: skill.name,
        ...originOf(skill.plugin),
      });
      ledger.fault(skill.rejection);
    } else if (hidden) addBody(ledger, skill, hidden[0], hidden[1]);
    else if (winner) dropShadowed(ledger, skill, winner);
    else visible.set(skill.name, skill);
  }
  return [...visible.values()];
}

function toLines(skills: Skill[], settings: Settings): Listed[] {
  const taken = new Set([
    ...skills.map(({ name }) => name),
    ...Object.keys(BUILT_IN_SKILLS),
    ...OWN_COMMANDS.split(/\s+/),
  ]);
  return skills.map((skill) => {
    const ownAlias = skill.kind === 'skill' ? skill.alias : undefined;
    const alias = skill.plugin && skill.alias ? skill.name.replace(/[^:]*$/, () => skill.alias as string) : ownAlias;
    const showsAlias = alias !== undefined && !taken.has(alias) && !skill.name.endsWith(`:${alias}`);
    if (showsAlias) taken.add(alias);
    const isNameOnly = overrideOf(skill, settings) === 'name-only';
    const shown = showsAlias && !isNameOnly ? alias : undefined;
    const text = listingLine(skill.name, shown, isNameOnly ? undefined : skill.description);
    const bare = listingLine(skill.name, shown);
    return { ...lineOf(skill.name, text, bare), skill, text, bare };
  });
}

function reportOverflow(
  ledger: Ledger,
  listed: Listed[],
  losers: Listed[],
  { budget, needed }: ListingBudget,
  model: Model,
): void {
  const longest = listed.toSorted((a, b) => b.full - a.full);
  const { file } = (longest.find(({ skill }) => !skill.plugin?.installed) ?? (longest[0] as Listed)).skill;
  const names = listOf(longest.slice(0, 3).map(({ name, full }) => `${name} (${formatNumber(full)})`));
  ledger.fault(
    faultIn(file, fieldRange(file, 'description'), {
      kind: 'listing-over-budget',
      cause:
        `it needs ${formatNumber(needed)} characters and gets ${formatNumber(budget)} in a window of ${formatNumber(model.window)} tokens, ` +
        `so about ${plural(losers.length, 'entry', 'entries')} of ${formatNumber(listed.length)}, the least used, ${losers.length === 1 ? 'is' : 'are'} listed by name only`,
      remedy: `Shorten the longest: ${names}. Or set \`disable-model-invocation: true\` on those that you start by hand.`,
      affected: losers.map(({ skill }) => skill.description).join('\n'),
      recording: 'budget-200',
    }),
  );
}

/** Loads skills and commands, which share one listing. Gives its budget and the size of the agent's own lines. */
export function loadSkills(
  ledger: Ledger,
  settings: Settings,
  plugins: Plugin[],
  model: Model,
): { listing: ListingBudget; builtIn: number } {
  const listed = toLines(readVisible(ledger, settings, findCandidates(ledger, settings, plugins)), settings);
  const names = new Set(listed.map(({ name }) => name));
  const builtIns = builtInLines(
    (name) => !names.has(name) && (settings.text('skillOverrides', name) ?? 'on') === 'on',
    numberAt(settings.value('skillListingMaxDescChars')),
  );
  const lines = [...listed, ...builtIns];
  const listing = {
    budget: listingBudget(model, settings),
    needed: widthOf(lines, ({ full }) => full),
    unit: 'characters',
  } as const;
  const granted = grantDescriptions(
    lines,
    listing.budget,
    (name) => numberAt(settings.state?.data, 'skillUsage', name, 'lastUsedAt') ?? 0,
  );

  for (const line of listed) {
    const { path, file, kind, name, plugin, description } = line.skill;
    const common = {
      path: ledger.workspace.display(path),
      file,
      kind: `${kind}-listing`,
      name,
      ...originOf(plugin),
    } as const;
    const switchOff = plugin?.switchOff ?? `"skillOverrides": { "${name}": "off" }`;
    const text = `${granted.has(line) ? line.text : line.bare}\n`;
    ledger.add({ ...common, class: 'resident', text, reason: `its line in the listing of skills`, switchOff });
    if (!granted.has(line)) {
      const reason = `the listing is over its ${formatNumber(listing.budget)} characters, and the least used descriptions go`;
      ledger.add({
        ...common,
        class: 'dropped',
        text: description,
        reason,
        remedy: 'Shorten descriptions, or raise skillListingBudgetFraction.',
      });
    }
    addBody(ledger, line.skill, `sent when the ${kind} is used`);
  }
  const losers = listed.filter((line) => !granted.has(line));
  if (losers.length > 0) reportOverflow(ledger, listed, losers, listing, model);
  return { listing, builtIn: sum(builtIns.map((line) => (granted.has(line) ? line.full : line.least) + 1)) };
}
