import type { Block } from '../../src/markdown/document';
import { surroundingsOf } from '../../src/project/cited/documents';
import { deniesCommand, isPlaceholder, sentenceAround } from '../../src/project/cited/look-alikes';
import { type SkillMention, skillMentions } from '../../src/project/cited/skills';
import { checkedDocuments } from '../../src/project/stale/documents';
import { agesOf, type Loss, whenOf } from '../../src/project/stale/losses';
import { anyCase } from '../../src/text/any-case';
import { cached, groupBy } from '../../src/text/collections';
import { closest } from '../../src/text/suggest';
import { History } from '../../src/workspace/git/history';
import { basename, dirname, join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import { SOUND_SKILL } from '../example-files';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

/** Commands and skills that come with one of the agents, and words that stand for any. */
const BUILT_IN =
  /^(?:add-dir|agents?|approvals|autofix-pr|bashes|batch|branch|btw|bug|chat|chrome|claude-api|clear|code-review|commands?|compact|compress|config|context|copy|cost|debug|delegate|desktop|diff|doctor|docx|effort|exit|export|extensions|extra-usage|fast|feedback|(?:fewer|less)-permission-prompts|fork|goal|help|hooks|ide|imagegen|init|insights|install-(?:github|slack)-app|keybindings(?:-help)?|login|logout|loop|mcp|memory|models?|new|openai-docs|output-style|pdf|permissions|plan|plugins?|pptx|pr[-_]comments|privacy-settings|quit|recap|release-notes|reload-plugins|remote-(?:control|env)|rename|restore|resume|review|rewind|run|sandbox|schedule|security-review|settings|share|simplify|skill-creator|skill-installer|skills?|stats|status|statusline|tasks|teleport|terminal-setup|theme|todos|tools|ultra(?:plan|review)|undo|update-config|upgrade|usage|verify|vim|voice|xlsx)$/;
const FROM_ELSEWHERE = anyCase(
  /\b(?:plugins?|marketplace|install(?:ed)?|global(?:ly)?|personal|user-level|built-in|bundled|(?:skill|command) from|external|bots?|comment(?:ing)?|slack|discord|telegram|users? (?:can|types?)|endpoints?|routes?|tui|repl|in-game)\b/,
);
const COMMAND_FILE = /(?:^|\/)(?:commands?|prompts|workflows|agents|skills)\/(?:.*\/)?([^/.]+)(?:\.\w+)?\.(?:md|toml)$/;
const MOST_SUGGESTIONS = 1000;
/** How to get a skill is often said in the next sentence. */
const INSTALL_NOTE_REACH = 200;

const nameSets = () => new WeakMap<Subject['agents'], Set<string>>();

/** Whatever any agent loads, and whatever the repository holds for an agent that is not audited. */
function knownNames({ agents, workspace }: Subject): Set<string> {
  const { tree } = workspace;
  return cached(workspace.memo(nameSets), agents, () => {
    const loaded = agents.flatMap(({ context }) =>
      context.entries.flatMap(({ kind, name, file }) => {
        if (!['skill', 'command', 'agent'].includes(kind) || !name) return [];
        const alias = /^name: *["']?([\w-]+)/m.exec(file?.text.slice(0, 500) ?? '')?.[1];
        return [name, name.replace(/.*:/, ''), alias ?? name];
      }),
    );
    const folders = tree.named('SKILL.md').map((path) => basename(dirname(path)));
    return new Set([...loaded, ...folders, ...tree.files.flatMap((path) => COMMAND_FILE.exec(path)?.[1] ?? [])]);
  });
}

function listOf({ block }: SkillMention): Block {
  return (block.type === 'row' ? block.parent : block.parent?.parent) ?? block;
}

/** The names that a file gives as skills or commands, and that nothing has. */
function unknownMentions(subject: Subject, file: SourceFile): SkillMention[] {
  const mentions = skillMentions(file).filter(({ name }) => !BUILT_IN.test(name) && !isPlaceholder(name));
  if (mentions.length === 0) return [];
  const known = knownNames(subject);
  return [...groupBy(mentions, listOf).values()].flatMap((list) => {
    const unknown = list.filter(({ name }) => !known.has(name));
    return unknown.length * 2 <= list.length ? unknown : unknown.filter(({ isAnnounced }) => isAnnounced);
  });
}

function isFromElsewhere(file: SourceFile, mention: SkillMention): boolean {
  const { block, end } = mention;
  const sentence = sentenceAround(file.text, mention, block);
  const around = surroundingsOf(file, block);
  const setting = [...sentence, ...[around.leads[0], around.headings[0]].map((own) => own?.content.slice(-200))];
  return (
    deniesCommand([sentence[0].replace(/(?:the )?[`*/]*$/, ''), sentence[1]], around) ||
    FROM_ELSEWHERE.test(setting.join(' ')) ||
    block.content.includes('~/.') ||
    /\binstall/i.test(file.text.slice(end, Math.min(block.end, end + INSTALL_NOTE_REACH)))
  );
}

function hasSubmoduleOfSkills({ workspace }: Subject): boolean {
  return /^\s*path ?=.*(?:skills|commands|\.claude|\.agents)/m.test(
    workspace.read(join(workspace.root, '.gitmodules'))?.text ?? '',
  );
}

function lossOf(history: History, file: SourceFile, cited: SkillMention): Loss[] {
  const { log } = history;
  const [path] = [`${cited.name}/SKILL.md`, `commands/${cited.name}.md`].flatMap((own) => log.deletedEndingWith(own));
  return log
    .deletionsOf(path ?? '')
    .slice(0, 1)
    .map(({ step }) => ({ file, cited, step }));
}

function* check(subject: Subject): Iterable<Problem> {
  const documents = checkedDocuments(subject);
  const history = History.of(subject.workspace, 'commands');
  const suspects = documents.files.flatMap((file) =>
    unknownMentions(subject, file).flatMap((cited) => (documents.isRead(file, cited) ? { file, cited } : [])),
  );
  const ages = agesOf(
    history,
    suspects.flatMap(({ file, cited }) => lossOf(history, file, cited)),
  );
  const losses = new Map([...ages].map(([{ cited, step }, age]) => [cited, { step, age }]));
  for (const { file, cited } of suspects) {
    const { name, kind, start, end } = cited;
    const loss = losses.get(cited);
    const isProved = loss?.age === 'line';
    if (!isProved && (documents.isPointedTo(file) || loss?.age === 'known' || isFromElsewhere(file, cited))) continue;
    // A submodule that is not checked out may hold it.
    if (!isProved && hasSubmoduleOfSkills(subject)) continue;
    const similar = closest(name, [...knownNames(subject)].slice(0, MOST_SUGGESTIONS), name.length < 8 ? 1 : 2);
    const called = kind === 'skill' ? `The skill "${name}"` : `The command /${name}`;
    yield {
      at: file,
      range: { start, end },
      message: isProved ? `${called} was removed ${whenOf(loss.step)}` : `${called} is not in the repository`,
      lostIn: loss?.step,
      help: similar ? `Did you mean "${similar}"?` : 'Add it, say where to install it from, or remove the reference.',
      ...(isProved && { severity: 'warn', since: similar ? undefined : 2 }),
    };
  }
}

const SKILL = { '.claude/skills/release/SKILL.md': SOUND_SKILL };

export const staleReference: Rule = {
  name: 'stale/reference',
  summary: 'The instructions name a skill or slash command that does not exist',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'The agent is told to rely on a procedure that it cannot load, and improvises one.',
  limits:
    "The skill may be installed on another person's machine, or come with a newer agent. So it is a warning only when history shows that the repository had it while the line stood there.",
  examples: () => [
    {
      bad: { ...SKILL, 'CLAUDE.md': 'To publish, use the `releases` skill.\n' },
      at: 'CLAUDE.md:1',
      good: { ...SKILL, 'CLAUDE.md': 'To publish, use the `release` skill.\n' },
    },
  ],
  check,
};
