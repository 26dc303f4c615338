import { tomlTables } from './dependencies';

/** A topic, such as `indent` or `quotes`, and what the tool makes of it. Undefined when the config leaves that in doubt. */
export type ToolSettings = Record<string, string | undefined>;

/**
 * The one literal that a config gives a key, in JSON, YAML, TOML, INI or JavaScript. Overrides that differ, a computed value and
 * a default that an inherited config may change all give undefined.
 */
export function setting(text: string, key: string, fallback?: string): string | undefined {
  const pattern = new RegExp(`(?<![\\w-])["']?${key}["']?[ \\t]{0,9}[:=]\\s{0,40}\\[?\\s{0,40}["']?([\\w-]*)`, 'g');
  const values = new Set([...text.matchAll(pattern)].map(([, value]) => value));
  if (values.size > 0 && /\boverrides\b/.test(text.slice(0, text.search(pattern)))) values.add(fallback);
  if (values.size > 0) return values.size === 1 ? [...values][0] : undefined;
  return /\bextends?["']? ?[:=]|\.\.\.\w|require\(|^import (?!type)|inherit_|^\s{0,9}"[^"\n]*"\s*$/m.test(text)
    ? undefined
    : fallback;
}

function choose(value: string | undefined, meanings: ToolSettings): string | undefined {
  return value !== undefined && Object.hasOwn(meanings, value) ? meanings[value] : undefined;
}

export function indentSetting(style: string | undefined, width: string | undefined): ToolSettings {
  const usesTabs = choose(style, { true: 'tabs', tab: 'tabs', false: 'spaces', space: 'spaces' });
  return { indentStyle: usesTabs, indent: usesTabs === 'tabs' ? 'tabs' : usesTabs && width };
}

export function prettier(text: string, editor: ToolSettings): ToolSettings {
  const tabs = setting(text, 'useTabs', String(editor.indentStyle === 'tabs'));
  return {
    ...indentSetting(tabs, setting(text, 'tabWidth', editor.indent ?? '2')),
    width: setting(text, 'printWidth', editor.width ?? '80'),
    quotes: choose(setting(text, 'singleQuote', 'false'), { true: 'single', false: 'double' }),
    semicolons: choose(setting(text, 'semi', 'true'), { true: 'yes', false: 'no' }),
    trailingCommas: choose(setting(text, 'trailingComma', 'all'), { all: 'yes', es5: 'yes', none: 'no' }),
    lineEnds: setting(text, 'endOfLine', 'lf'),
    finalNewline: 'yes',
    trailingSpace: 'no',
  };
}

/** For each topic, the rules of ESLint, Oxlint and Biome that enforce it. */
const LINT_RULES = {
  any: '(?:no-explicit-any|noExplicitAny)',
  var: '(?:no-var|noVar)',
  const: '(?:prefer-const|useConst)',
  equality: '(?:eqeqeq|noDoubleEquals)',
  console: '(?:no-console|noConsole|noConsoleLog)',
  unused: '(?:no-unused-vars|noUnusedVariables)',
  typeImports: '(?:consistent-type-imports|useImportType)',
  defaultExports: '(?:no-default-export|noDefaultExport)',
};

function lintRules(text: string): ToolSettings {
  const levels = { error: 'yes', 2: 'yes' };
  return Object.fromEntries(
    Object.entries(LINT_RULES).map(([topic, rule]) => [topic, choose(setting(text, rule), levels)]),
  );
}

export function eslint(text: string): ToolSettings {
  const option = (rule: string) =>
    choose(setting(text, rule), { error: 'on', 2: 'on' }) &&
    new RegExp(`(?<![\\w-])${rule}["']?: ?\\[\\s{0,40}["']?\\w+["']?,\\s{0,40}["']?(\\w+)`).exec(text)?.[1];
  const width = option('indent');
  const stated = {
    ...lintRules(text),
    ...indentSetting(width && (width === 'tab' ? 'tab' : 'space'), width),
    quotes: option('quotes'),
    semicolons: choose(option('semi'), { always: 'yes', never: 'no' }),
  };
  return withoutDoubts(stated);
}

/** For a tool that has no opinion on what its config does not mention. */
export function withoutDoubts(settings: ToolSettings): ToolSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

export function biome(text: string): ToolSettings {
  if (/"formatter":\s{0,40}\{[^{}]{0,400}"enabled":\s?false/.test(text)) return withoutDoubts(lintRules(text));
  return {
    ...withoutDoubts(lintRules(text)),
    ...indentSetting(setting(text, 'indentStyle', 'tab'), setting(text, 'indentWidth', '2')),
    width: setting(text, 'lineWidth', '80'),
    quotes: setting(text, 'quoteStyle', 'double'),
    semicolons: choose(setting(text, 'semicolons', 'always'), { always: 'yes', asNeeded: 'no' }),
    trailingCommas: choose(setting(text, 'trailingCommas?', 'all'), { all: 'yes', es5: 'yes', none: 'no' }),
    ...(/"organizeImports":\s{0,9}(?:"on"|\{\s{0,40}"enabled": ?true)/.test(text) && { sortedImports: 'yes' }),
  };
}

/** For each topic, the code of the Ruff rule that checks it, and whether that rule is on by default. */
const RUFF_RULES: [topic: string, code: string, isDefault: boolean][] = [
  ['bareExcept', 'E722', true],
  ['starImports', 'F403', true],
  ['builtinGenerics', 'UP006', false],
  ['mutableDefaults', 'B006', false],
];

function ruffRules(text: string): ToolSettings {
  const codesOf = (key: RegExp) => [...text.matchAll(key)].flatMap(([, list]) => list?.match(/\b[A-Z]+\d*\b/g) ?? []);
  const selected = codesOf(/select ?= ?\[([^\]]{0,5000})/g);
  const ignored = codesOf(/ignore ?= ?\[([^\]]{0,5000})/g);
  const keepsDefaults = !/(?<!-)\b(?:select|extend) ?=/.test(text);
  return Object.fromEntries(
    RUFF_RULES.map(([topic, code, isDefault]) => {
      const covers = (prefix: string) => prefix === 'ALL' || code.startsWith(prefix);
      const isOn = ((isDefault && keepsDefaults) || selected.some(covers)) && !ignored.some(covers);
      return [topic, isOn ? 'yes' : undefined];
    }),
  );
}

export function python(text: string): ToolSettings {
  const isRuff = text.includes('[tool.ruff') || !text.includes('[tool.');
  const selected = [...text.matchAll(/select ?= ?\[([^\]]{0,5000})/g)].map(([, codes]) => codes).join();
  const keepsQuotes = setting(text, 'skip[-_]string[-_]normalization') === 'true';
  return {
    ...indentSetting(setting(text, 'indent-style', 'space'), setting(text, 'indent-width', '4')),
    width: setting(text, 'line[-_]length', '88'),
    quotes: keepsQuotes ? undefined : setting(text, 'quote-style', 'double'),
    ...(/["'](?:I|I001|ALL)["']|\[tool\.isort\]/.test(selected + (/\[tool\.isort\]/.exec(text) ?? '')) && {
      sortedImports: 'yes',
    }),
    pep8: 'yes',
    ...(isRuff && withoutDoubts(ruffRules(text))),
  };
}

export function rustfmt(text: string): ToolSettings {
  return {
    ...indentSetting(setting(text, 'hard_tabs', 'false'), setting(text, 'tab_spaces', '4')),
    width: setting(text, 'max_width', '100'),
  };
}

export function rubocop(text: string): ToolSettings {
  const cop = (name: string, key: string, fallback: string) => {
    const own = text.split(/^(?=\S)/m).find((part) => part.split(':')[0]?.endsWith(`/${name}`)) ?? '';
    if (setting(own, 'Enabled') === 'false') return undefined;
    return setting(own, key, /inherit_|DisabledByDefault: true/.test(text) ? undefined : fallback);
  };
  return {
    ...indentSetting('space', cop('IndentationWidth', 'Width', '2')),
    width: cop('LineLength', 'Max', '120'),
    quotes: choose(cop('StringLiterals', 'EnforcedStyle', 'single_quotes'), {
      single_quotes: 'single',
      double_quotes: 'double',
    }),
  };
}

/** The settings for files that match a section header, with those of `[*]` beneath. */
export function editorSection(text: string, header: RegExp): ToolSettings {
  const [own, general] = [tomlTables(text, header), tomlTables(text, /^\[\*\]/)];
  const value = (key: string) => setting(own.includes(key) ? own : general, key);
  return withoutDoubts({
    ...indentSetting(value('indent_style'), value('indent_size')),
    width: value('max_line_length'),
    lineEnds: value('end_of_line'),
    finalNewline: choose(value('insert_final_newline'), { true: 'yes' }),
    trailingSpace: choose(value('trim_trailing_whitespace'), { true: 'no' }),
  });
}
