import { ANY_AGENT } from '../../harnesses/names';
import { groupBy } from '../../text/collections';
import { compareText } from '../../text/words';

export interface NamedSkill {
  name: string;
  path: string;
  description: string;
  text: string;
}

export interface Namesakes {
  name: string;
  /** `clash`: different skills that would contend for the name if both were installed. */
  kind: 'clash' | 'translation' | 'per-agent copy' | 'copy';
  paths: string[];
}

const LANGUAGES = 'ar|bn|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|id|it|ja|ko|nl|pl|pt|ro|ru|sv|th|tr|uk|ur|vi|zh';
const LOCALE_FOLDER = new RegExp(`(?:^|/)((?:${LANGUAGES})(?:[-_](?:[a-z]{2}|hans|hant))?)(?=/)`, 'i');
const AGENT_FOLDER = new RegExp(`(?:^|/)(\\.[\\w-]+|(?:${ANY_AGENT})(?:-[a-z]+)?)(?=/)`, 'i');
const SCRIPTS = [
  /[\u3040-\u30ff]/,
  /[\uac00-\ud7a3]/,
  /[\u4e00-\u9fff]/,
  /[\u0400-\u04ff]/,
  /[\u0600-\u06ff]/,
  /[\u0900-\u097f]/,
  /[\u0e00-\u0e7f]/,
];

function variantOf({ path, description }: NamedSkill): { language: string; agent: string } {
  const above = path.split('/').slice(0, -2).join('/');
  const folder = LOCALE_FOLDER.exec(`${above}/`)?.[1]?.toLowerCase();
  const script = SCRIPTS.findIndex((letters) => letters.test(description));
  return {
    language: folder ?? (script === -1 ? '' : `script ${script}`),
    agent: AGENT_FOLDER.exec(`${above}/`)?.[1] ?? '',
  };
}

function classify(name: string, skills: NamedSkill[]): Namesakes {
  const pathsOf = (some: NamedSkill[]) => some.map(({ path }) => path).sort();
  const variants = skills.map(variantOf);
  const sameVariant = [...groupBy(skills, (skill) => JSON.stringify(variantOf(skill))).values()];
  // A copy that lags behind its source still has its description.
  const differs = (some: NamedSkill[]) => new Set(some.map(({ description, text }) => description || text)).size > 1;
  const clashing = sameVariant.filter(differs).flat();
  if (clashing.length > 0) return { name, kind: 'clash', paths: pathsOf(clashing) };
  const varies = (key: 'language' | 'agent') => new Set(variants.map((variant) => variant[key])).size > 1;
  return {
    name,
    kind: varies('language') ? 'translation' : varies('agent') ? 'per-agent copy' : 'copy',
    paths: pathsOf(skills),
  };
}

/** The names that more than one skill of a library has, and why. */
export function findNamesakes(skills: readonly NamedSkill[]): Namesakes[] {
  return [...groupBy(skills, ({ name }) => name.normalize('NFKC'))]
    .filter(([, group]) => group.length > 1)
    .map(([name, group]) => classify(name, group))
    .sort((a, b) => compareText(a.name, b.name));
}

/** One skill per name, as an installation would hold them: the one that is no translation or per-agent copy, if any. */
export function originals<Skill extends NamedSkill>(skills: readonly Skill[]): Skill[] {
  const distance = (skill: Skill) => Object.values(variantOf(skill)).filter(Boolean).length;
  return [...groupBy(skills, ({ name }) => name).values()].map(
    (group) => group.toSorted((a, b) => distance(a) - distance(b))[0] as Skill,
  );
}
