import type { Block } from '../../markdown/document';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { isText } from './documents';

export interface SkillMention extends Range {
  name: string;
  kind: 'skill' | 'command';
  /** False for a `/name` that no word calls a command, which may be a route or a folder. */
  isAnnounced: boolean;
  block: Block;
}

const NAME = '([a-z][a-z\\d]{1,40}(?:[-_][a-z\\d]{1,40}){0,8})';
const NAMED_SKILL = [
  `(?:\`|(?<=[Tt]he )\\*\\*|\\*\\*(?=[$/]|[a-z\\d]+-))[$/]?${NAME}(?:\`|\\*\\*){1,2} ?(?:[Ss]kill\\b(?![ -](?:file|folder|director|name|field|key|tool|type|categor|front))|スキル|技能|스킬)`,
  `(?:(?<![\\w-])[Ss]kill|[Ss]killを|скилл?|навык):? \`[$/]?${NAME}\``,
  `\\bSkill\\(["']?${NAME}["']?\\)`,
  '\\b(?:[Uu]se|[Ii]nvoke|[Ll]oad|[Rr]un) the ([a-z\\d]{2,40}(?:-[a-z\\d]{1,40}){1,8}) skill\\b',
];
const SLASH_NAME = `(?<=^|[\\s(*]|(?:^|[\\s(*[|])\`)/${NAME}(?=\`|\\s|[,.)*](?:\\s|$|\\*)|$)`;

let patterns: { skill: RegExp; command: RegExp } | undefined;

function mentionsIn({ text }: SourceFile, block: Block): SkillMention[] {
  patterns ??= { skill: new RegExp(NAMED_SKILL.join('|'), 'dg'), command: new RegExp(SLASH_NAME, 'dg') };
  const source = text.slice(block.start, block.end);
  const found = new Map<number, SkillMention>();
  for (const kind of ['command', 'skill'] as const) {
    for (const match of source.matchAll(patterns[kind])) {
      const [start, end] = match.indices?.slice(1).find(Boolean) ?? [0, 0];
      const before = source.slice(Math.max(0, start - 40), start);
      const isAnnounced =
        kind === 'skill' ||
        (/\buse `\/$/i.test(before) &&
          !/^(?:tmp|var|etc|usr|opt|home|data|app|api|public|workspace|v\d)$/.test(source.slice(start, end))) ||
        /\b(?:run|invoke|(?:slash )?command:?|skill:?) (?:the )?[`*]{0,3}\/$/i.test(before) ||
        /^[`*]{0,3} (?:slash[ -])?(?:command|skill)\b/.test(source.slice(end, end + 20));
      const range = { start: block.start + start, end: block.start + end };
      found.set(start, { ...range, name: source.slice(start, end), kind, isAnnounced, block });
    }
  }
  return [...found.values()];
}

function findSkillMentions(file: SourceFile): SkillMention[] {
  return file.markdown.allBlocks
    .filter((block) => isText(block) && /(?:^|[\s(*`])\/[a-z]|[Ss]kill|スキル|技能|스킬|скил|навык/.test(block.content))
    .flatMap((block) => mentionsIn(file, block));
}

/** The names that a file's prose gives as skills or slash commands. */
export function skillMentions(file: SourceFile): SkillMention[] {
  return file.memo(findSkillMentions);
}
