import { anyCase, type Wording } from '../text/any-case';
import { cached } from '../text/collections';

const BEYOND_LATIN = /[\u0400-\u04ff\u2600-\u27bf\u3040-\udfff]/;

/** Like `anyCase`. The pattern for other scripts and emoji is not compiled until a text has some. */
export function inAnyScript(latin: RegExp, others: RegExp): Wording {
  return {
    test(text) {
      const lower = text.toLowerCase();
      return latin.test(lower) || (BEYOND_LATIN.test(text) && others.test(lower));
    },
  };
}

/** A guard for a costly pattern: false when a text in Latin letters has none of the stems, given with spaces between. */
export function mayMention(text: string, stems: string): boolean {
  const lower = text.toLowerCase();
  return stems.split(' ').some((stem) => lower.includes(stem)) || BEYOND_LATIN.test(text);
}

// Each pattern knows English, Chinese, Japanese, Korean, Russian, German, French, Spanish and Portuguese.

export const PROHIBITION = inAnyScript(
  /\b(?:never|(?:do not|don['’]t)(?! (?:match|work|exist|appear|show up|have|need|support)\b)|must ?n[o'’]t|should ?n[o'’]t|may not|forbidden|prohibited|disallowed|not (?:be )?(?:allowed|permitted|accepted)|off[- ]limits|under (?:no|any) circumstances|no (?:manual|direct|hand)|by hand|hands off|niemals|nie|verboten|jamais|ne pas|interdit|nunca|prohibido|proibido|no (?:edit|modifi|us)\w+|não (?:edit|modifi|us|alter)\w+)\b|\bnicht \w+n\b|(?:^|[.:*-] )avoid\b/m,
  /禁止|严禁|嚴禁|(?<![がはもを])不要(?![ぁ-ん）)。])|不得|不能|切勿|请勿|不允许|ないで|しない(?:こと|よう|で|[。！*]|$)|いけ[なま]|なら[なず]|厳禁|不可|금지|마세요|말 것|않는다|никогда|нельзя|запрещ|не [а-я]{2,20}(?:й|йте|ть)(?![а-я])|🚫|⛔/m,
);

export const OBLIGATION = inAnyScript(
  /\b(?:always|must|should|shall|ensure|make sure|be sure|remember|prefer(?:red)?|recommended|avoid|instead|important|critical|mandatory|warning|caution|careful|beware|gotcha|needs? to|ha(?:ve|s) to|in sync|source of truth|immer|muss|müssen|sollte?n?|wichtig|toujours|doit|doivent|siempre|deben?|sempre|devem?)\b/m,
  /必须|必須|务必|应该|应当|需要|确保|注意|重要|始终|优先|请|必ず|常に|こと(?:。|$)|ください|べき|必要|반드시|항상|해야|하세요|주의|всегда|долж|обязательно|нужно|следует|важно|использу(?:й|ть)|⚠/m,
);

export const FIRM_RULE = anyCase(/\b(?:must|always|important|critical)\b|必须|务必|必ず|반드시|всегда|обязательно|⚠/);

/** A gloss that says what may not go into a folder. */
export const PLACEMENT_RULE = anyCase(
  /\b(?:no|not|nothing|only)\b[^\n]{0,40}\bhere\b|\bno (?:\w+ )?(?:imports|dependencies|side effects)\b/,
);

/** English alone: a sentence that opens with a verb of command. */
export const IMPERATIVE = anyCase(
  /(?:^|[.:;!—]\**\s|^\s{0,9}[-*+] )\**(?:use|keep|put|place|add|write|run|follow|read|load|invoke|consult|check|update|create|wrap|call|name|import|define|pass|treat|include|register|extend|implement|go through|only(?! \w+[^s\W]s\b)|no|when \w+ing)\s/m,
);

export const EVERYDAY_COMMAND =
  /\b(?:(?:npm|pnpm|yarn|bun|deno|turbo|nx|make|just|task|mise|composer|rake|mix|dotnet|cargo|go|swift|flutter|dart|bazel|zig|gradlew?|mvnw?|hatch|poe|rails|artisan|manage\.py)(?: [\w@:/.=-]{1,60}){0,4}? (?:[\w:-]{0,60}:)?(?:test|build|lint|check|fmt|format|typecheck|type-check|dev|start|clippy|vet|verify|analyze|assemble|spotless)|pytest|unittest|uvicorn |runserver|(?:cargo|go|dotnet|flutter) run|node \S{0,60}test|vitest run|npx (?:jest|vitest|eslint|tsc|prettier)|rspec|phpunit|ruff (?:check|format)|mypy |golangci-lint run|tox|ctest|cmake --build|xcodebuild|(?:test|build|lint|check)s?[\w-]{0,30}\.(?:sh|ps1))/;

/** Words that tie a line to every task, wherever it stands. */
export const EVERY_TASK = inAnyScript(
  /\b(?:(?:every|each|any|all) (?:code )?(?:tasks?|changes?|commits?|prs?|pull requests?|sessions?|edits?)|before (?:you )?(?:commit|push)\w*|after (?:making |any )?(?:code )?changes|commit messages?|conventional commits?)\b/,
  /提交前|每次(?:提交|修改)|コミット前|перед коммитом/,
);

/** A heading under which a project keeps what holds for all work. */
export const STANDING_TITLE = inAnyScript(
  /\b(?:rules?|conventions?|guidelines?|guidance|standards?|style|principles?|philosoph\w+|practices|patterns?|polic(?:y|ies)|constraints?|invariants?|requirements?|important|critical|gotchas?|pitfalls?|caveats?|notes?|reminders?|instructions?|general|security|safety|boundaries|do not|don['’]ts?|never|always|must|regeln|konventionen|règles|reglas|regras|convenciones|convenções)\b/,
  /规[范则约]|規[約則範]|约定|原[则則]|注意|重要|风格|ルール|方針|禁止|スタイル|규칙|컨벤션|원칙|주의|правил|соглашени|стил|принцип|важн/,
);

export const COMMANDS_TITLE = inAnyScript(
  /\b(?:commands?|quick ?start|getting started|running|how to run|befehle|commandes|comandos)\b/,
  /命令|快速开始|コマンド|명령|команд|запуск/,
);

export const LAYOUT_TITLE = inAnyScript(
  /\b(?:structure|layout|organi[sz]ation|director(?:y|ies)|folders?|files|tree|map|where|locations?|modules|packages|crates|struktur|estructura|estrutura|arborescence)\b/,
  /结构|結構|目录|構[成造]|ディレクトリ|구조|디렉토리|структур|каталог/,
);

export const WARNING_TITLE = inAnyScript(
  /\b(?:not|never|don['’]ts?|avoid|bad|wrong|anti-?patterns?|forbidden|banned|prohibited|deprecated|legacy|generated|protected|read-?only|off[- ]limits|mistakes)\b/,
  /❌|禁止|避免|금지|запрещ|нельзя/,
);

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];
}

export function stemOf(word: string): string {
  const singular = word.replace(/(?<=..[^s])s$/, '');
  return singular.replace(/(?<=..)(?:ie|ing|ed|e|y)$/, '');
}

const FUNCTION_WORDS =
  'a an the and or of for to in on at by with via as is are be it its this that these our we all from here';
const vocabularies = new Map<string, Set<string>>();

function stemsOf(vocabulary: string): Set<string> {
  return cached(vocabularies, vocabulary, () => new Set(wordsOf(`${FUNCTION_WORDS} ${vocabulary}`).map(stemOf)));
}

/** Whether a text has words, and only those of a vocabulary. It stops at the first other word, which makes it a cheap guard. */
export function keepsTo(text: string, vocabulary: string): boolean {
  const known = stemsOf(vocabulary);
  const words = wordsOf(text);
  return words.length > 0 && words.every((word) => known.has(stemOf(word)));
}

/** The words of a text that are not in a vocabulary, given as words with spaces between. Endings do not count. */
export function wordsBeyond(text: string, vocabulary: string): string[] {
  const known = stemsOf(vocabulary);
  return wordsOf(text).filter((word) => !known.has(stemOf(word)));
}
