import { type Tool, toolsOf } from '../../src/project/tools';
import { runsToDelete } from '../../src/prose/claims';
import { type Passage, sectionsUp, titleOf } from '../../src/prose/passage';
import { inAnyScript, WARNING_TITLE, wordsBeyond } from '../../src/prose/wording';
import { listOf } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';
import { lintRule } from './lint-rule';

const LONGEST = 300;
const HINT = inAnyScript(
  /indent|space|tab|quot|semi|comma|line|char|col|any|var|const|===|console|unused|import|export|pep|lf/,
  /缩进|空格|引号|分号|インデント|スペース|クォート|セミコロン|отступ|пробел|кавычк/,
);
/** What follows such a line is an account of a script, and no rule. */
const DESCRIBES_A_RUN = /\b(?:runs|does|performs|executes|checks|covers|will|steps)\b/i;

/** Topic, wording, and the value that it states: by default the number in the wording. Denials come before their opposites. */
const STATEMENTS: [topic: string, wording: RegExp, value?: string][] = [
  [
    'indentStyle',
    /(?:no|not|never|never use|instead of|over) tabs|(?<!\d[- ]?)spaces(?= ?,? (?:not|over|instead|for indent))/g,
    'spaces',
  ],
  [
    'indent',
    /(\d)[- ]?(?:spaces?|个?空格|スペース|пробела)|(?:indent(?:ation)?|tab)(?: size| width)?:? (\d)\b(?: spaces)?|スペース ?(\d)つ?/g,
  ],
  ['indentStyle', /(?:not|never|instead of|over) spaces|\btabs\b|\btab(?= indent)/g, 'tabs'],
  [
    'width',
    /(?:line[- ]?(?:length|width)|print ?width)\D{0,16}(\d{2,3})|(\d{2,3})[- ]?(?:char(?:acter)?s?|col(?:umn)?s?)\b(?=.*\b(?:lines?|wrap|width)\b)|(?<=\b(?:lines?|wrap)\b.{0,40})\b(\d{2,3})[- ]?(?:char(?:acter)?s?|col(?:umn)?s?)\b/g,
  ],
  [
    'quotes',
    /single[- ]quote[sd]?(?:,? (?:not|over|instead of) double(?: quotes)?)?|quotes: single|单引号|シングルクォート|одинарные кавычки/g,
    'single',
  ],
  [
    'quotes',
    /double[- ]quote[sd]?(?:,? (?:not|over|instead of) single(?: quotes)?)?|quotes: double|双引号|ダブルクォート|двойные кавычки/g,
    'double',
  ],
  [
    'semicolons',
    /(?:no|without|omit|never use|(?:do not|don't) use) semi-?colons?|semi-?colons?: (?:no|none|never)|不使用分号|无分号|セミコロンなし/g,
    'no',
  ],
  ['semicolons', /semi-?colons?|分号|セミコロン(?:あり|必須)/g, 'yes'],
  ['trailingCommas', /no trailing commas?/g, 'no'],
  ['trailingCommas', /trailing commas?/g, 'yes'],
  ['trailingSpace', /(?:no|trim|remove) trailing (?:whitespace|spaces)/g, 'no'],
  ['finalNewline', /(?:final|trailing) newline|end with a newline|newline at (?:the )?end/g, 'yes'],
  ['lineEnds', /\b(?:lf|unix)(?: \(lf\))? line endings?|line endings?: lf/g, 'lf'],
  [
    'any',
    /(?:no|avoid|never use|(?:do not|don't) use)(?: the| explicit| using)? any(?: types?)?(?=\W*$|[,.;(]| \()/g,
    'yes',
  ],
  ['var', /(?:no|avoid|never(?: use)?|(?:do not|don't) use) var\b/g, 'yes'],
  ['const', /const (?:over|instead of) let\b/g, 'yes'],
  ['equality', /===(?: (?:instead of|over|not) ==)?|strict equality/g, 'yes'],
  ['console', /(?:no|avoid|never use|(?:do not|don't) use) console\.log/g, 'yes'],
  ['unused', /(?:no|remove|avoid) unused (?:variables|vars|imports)(?: (?:or|and) (?:variables|imports))?/g, 'yes'],
  ['typeImports', /import type for types?(?:[- ]only)?(?: imports)?/g, 'yes'],
  ['defaultExports', /(?:no|avoid|never use) default exports/g, 'yes'],
  ['sortedImports', /sort(?:ed)? imports|imports (?:are )?sorted|import sorting/g, 'yes'],
  ['pep8', /pep ?8(?: style)?(?: guide(?:lines)?)?/g, 'yes'],
];

const LANGUAGES = {
  javascript: /\b(?:javascript|typescript|[jt]s|prettier|biome|eslint)\b/,
  python: /\b(?:python|ruff|black|flake8|isort)\b/,
  rust: /\brust(?:fmt)?\b/,
  go: /\b(?:go|golang|gofmt)\b/,
  ruby: /\b(?:ruby|rubocop)\b/,
  kotlin: /\b(?:kotlin|ktlint)\b/,
  java: /\bjava\b/,
  csharp: /\bc#/,
  php: /\bphp\b/,
  other:
    /\b(?:sql|ya?ml|json|markdown|docs?|documentation|html|s?css|shell|bash|commits?|git|comments?|docstrings?|makefiles?|templates?|prose|output|messages?)\b/,
};
const FILLER = `use always prefer must should keep follow indent indentation code file string literal statement end line length
  width max maximum limit under most wrap per character char column require format formatting formatter style enforce configure
  multiline multi everywhere terminate every than shorter yes quote level javascript typescript js ts python rust go ruby kotlin java php prettier biome eslint
  ruff black flake8 isort rustfmt gofmt rubocop ktlint editorconfig default отступ отступы используй`;
const FILLER_WITHOUT_SPACES = /使用|缩进|字符串|インデント|文字列|を|は|する/g;

const STATEMENT_WORDS = `${FILLER} no not never instead over tab space size print col single double quoted semi colon semicolon without omit
  do don t none trailing comma trim remove whitespace final newline lf unix ending avoid explicit using any type var const let strict equality
  console log unused variable import only export sort pep pep8 guide guideline two four exceed longer`;
const MOST_OTHER_WORDS = 2;

/** Spares most lines the table of statements, which is costly to compile. */
function mayBeStyleAlone({ text }: Passage): boolean {
  return wordsBeyond(text, STATEMENT_WORDS).filter((word) => /^[a-z]+$/.test(word)).length <= MOST_OTHER_WORDS;
}

/** What a passage says about style; undefined if it says anything else as well. */
function statementsIn({ text }: Passage): [topic: string, value: string][] | undefined {
  const stated: [string, string][] = [];
  let rest = text
    .toLowerCase()
    .replace(/[`*]/g, '')
    .replaceAll('’', "'")
    .replace(/\b(two|four)(?=[- ]space)/g, (word) => (word === 'two' ? '2' : '4'))
    .replace(/(?:not exceed|no longer than)(?= \d)/, 'max');
  for (const [topic, wording, value] of STATEMENTS) {
    rest = rest.replace(wording, (...match: unknown[]) => {
      stated.push([topic, value ?? String(match.slice(1).find((part) => typeof part === 'string'))]);
      return ' ';
    });
  }
  return stated.length > 0 && wordsBeyond(rest.replace(FILLER_WITHOUT_SPACES, ' '), FILLER).length === 0
    ? stated
    : undefined;
}

/** The configs that say all that a passage says; undefined unless every tool with a say agrees. */
function configsBehind(passage: Passage, tools: () => Tool[]): string[] | undefined {
  const isCandidate = passage.isProse && passage.size <= LONGEST && passage.has(HINT);
  const stated = isCandidate && mayBeStyleAlone(passage) ? statementsIn(passage) : undefined;
  if (!stated || WARNING_TITLE.test(titleOf(passage.section))) return undefined;
  if (passage.group.lead?.has(DESCRIBES_A_RUN)) return undefined;
  const headings = sectionsUp(passage.section).filter(({ heading }, depth) => depth === 0 || heading.level > 1);
  const languages = [passage.text, passage.group.lead?.text ?? '', ...headings.map(titleOf)]
    .map((text) => Object.entries(LANGUAGES).filter(([, name]) => name.test(text.toLowerCase())))
    .find((named) => named.length > 0)
    ?.map(([language]) => language);
  const configs: string[] = [];
  for (const language of languages ?? [undefined]) {
    for (const [topic, value] of stated) {
      const having = tools().filter(({ settings }) => topic in settings);
      const own = having.filter((tool) => language === undefined || tool.language === language);
      const deciding = own.length > 0 || language === 'other' ? own : having.filter((tool) => tool.language === 'any');
      if (deciding.length === 0 || deciding.some(({ settings }) => settings[topic] !== value)) return undefined;
      configs.push(...deciding.map(({ config }) => config));
    }
  }
  return configs;
}

const RULES = '- Use single quotes and no semicolons\n- Indent with 2 spaces\n';

export const styleRule: Detector = {
  name: 'redundant/style-rule',
  aliases: ['RED-LINTER'],
  variants: [lintRule],
  summary: 'The text restates what the configured formatter or linter enforces',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.configurationSmells,
  why: 'The tool applies the rule every time and at no cost in tokens. Restated linter rules were the commonest smell in the cited study, in 62 of 100 files.',
  limits:
    'It shows that the config says the same, not that the agent runs the tool. It reads Prettier, Biome, ESLint, Oxlint, EditorConfig (and so ktlint), Ruff, Black, Flake8, rustfmt, gofmt, RuboCop and clang-format, and does not follow inherited configs. A ban that only a linter checks is a suggestion, since the line may save a round of linting.',
  examples: () => [
    {
      bad: { '.prettierrc': '{ "singleQuote": true, "semi": false }', 'CLAUDE.md': RULES },
      at: 'CLAUDE.md:1-2',
      good: { '.prettierrc': '{ "useTabs": true }', 'CLAUDE.md': RULES },
    },
  ],
  *find(page, { workspace }) {
    if (!page.isInRepository) return;
    const tools = () => toolsOf(workspace, page.folder);
    for (const group of page.groups) {
      for (const passages of runsToDelete(page, group, (passage) => !!configsBehind(passage, tools))) {
        const configs = new Set(passages.flatMap((passage) => configsBehind(passage, tools) ?? []));
        // An editor reads .editorconfig, and nothing applies it to what an agent writes.
        const isUnapplied = [...configs].some((name) => name.endsWith('.editorconfig'));
        // Python with mixed indentation does not parse, so no formatter can mend it.
        const isSyntax = tools().some(({ language, config }) => language === 'python' && configs.has(config));
        const needsChoice = isUnapplied || (isSyntax && passages.some((passage) => passage.has(/\btabs?\b|indent/i)));
        yield {
          passages,
          message: `This restates the style that is set by ${listOf([...configs].map((name) => (name === 'go.mod' ? 'gofmt' : name)))}`,
          help: 'Delete it, and keep the command that runs the formatter or linter.',
          proposal: { action: 'delete', type: 'statement', needsChoice },
        };
      }
    }
  },
};
