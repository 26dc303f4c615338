import { type Defect, missingFrontMatter, yamlDefect } from '../../src/harnesses/front-matter-faults';
import { parseYaml } from '../../src/markdown/yaml';
import { replaceText } from '../../src/workspace/edits';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { headerExample } from './reading/examples';
import { breach, type CheckedSkill, fieldOf, skillsOf } from './reading/skills';

function* defectsOf(skill: CheckedSkill): Iterable<Defect> {
  const { file, values, errors, isLoose } = skill;
  if (file.hasBom) {
    yield {
      range: file.lineAround(0),
      cause: 'it starts with a byte-order mark',
      remedy: 'Save the file as UTF-8 without a byte-order mark.',
      repair: [replaceText(file, { start: 0, end: 1 }, '')],
    };
  }
  if (file.encoding === 'legacy') {
    const range = file.lineAround(file.text.indexOf('\ufffd'));
    yield { range, cause: 'it is not valid UTF-8', remedy: 'Save the file as UTF-8.' };
  }
  const yaml = file.isLegible ? file.frontMatter?.yaml : undefined;
  if (!yaml) {
    if (!isLoose) yield missingFrontMatter(file);
    return;
  }
  const hint = isLoose ? fieldOf(skill, 'argument-hint') : undefined;
  // One bad line upsets the parser on the lines after it, so the hint is blanked and the rest parsed again.
  const [error] =
    hint && errors.length > 0
      ? parseYaml(
          file.text.slice(yaml.start, hint.start) +
            file.slice(hint).replace(/./g, ' ') +
            file.text.slice(hint.end, yaml.end),
        ).errors
      : errors;
  if (error) yield yamlDefect(file, yaml, error);
  else if (!values) {
    const remedy = 'Write `name` and `description` as `key: value` lines.';
    yield { range: file.lineAround(yaml.start), cause: 'its front matter is not a map of keys', remedy };
  }
}

export const frontMatter: Rule = {
  name: 'skill/front-matter',
  summary: 'Front matter is missing, hidden by a byte-order mark, or not valid YAML',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'Agents differ in what they forgive, so a skill that works in one is dropped by the next without a message.',
  limits: 'Several agents load such a file. Where an agent in use refuses it, `load/rejected` says so instead.',
  examples: () => [headerExample('name: release\ndescription: Use when asked to release: tag and publish', 3)],
  check: (subject) =>
    skillsOf(subject).flatMap((skill) =>
      [...defectsOf(skill)].flatMap(({ range, cause, remedy, repair }) =>
        breach(subject, skill, {
          range,
          message: `The skill breaks the specification: ${cause}`,
          help: remedy,
          key: cause,
          proposal: repair && { action: 'repair', type: 'statement', edits: repair },
        }),
      ),
    ),
};
