import { cached } from '../text/collections';
import { childOf, join } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { tomlTables } from './dependencies';
import {
  biome,
  editorSection,
  eslint,
  indentSetting,
  prettier,
  python,
  rubocop,
  rustfmt,
  setting,
  type ToolSettings,
  withoutDoubts,
} from './tool-settings';

export interface Tool {
  /** The file that configures it. */
  config: string;
  /** `any` for a tool that covers every file. */
  language: string;
  settings: ToolSettings;
}

interface Config {
  name: string;
  text: string;
}

/** The languages that an .editorconfig may have a section for, which is also how ktlint and dotnet format are set. */
const EDITOR_SECTIONS = {
  javascript: /\b[jt]sx?\b/,
  python: /\bpy\b/,
  go: /\bgo\b/,
  rust: /\brs\b/,
  ruby: /\brb\b/,
  kotlin: /\bkts?\b/,
  java: /\bjava\b/,
  csharp: /\bcs\b/,
  php: /\bphp\b/,
};

function readTools(workspace: Workspace, folder: string): Tool[] {
  const names = workspace.list(folder).map(({ name }) => name);
  const config = (pattern: RegExp, part = (text: string) => text): Config | undefined => {
    const name = names.find((candidate) => pattern.test(candidate));
    const text = name && workspace.read(childOf(folder, name))?.text;
    if (name === undefined || text === undefined) return undefined;
    return { name, text: part(text.replace(/^\ufeff/, '').replace(/^[ \t]{0,40}(?:#|\/\/|\/?\*).*/gm, '')) };
  };
  const embedded = (pattern: RegExp, part: (text: string) => string) => {
    const found = config(pattern, part);
    return found?.text ? found : undefined;
  };
  const tools: Tool[] = [];
  const add = (found: Config | undefined, language: string, read: (text: string) => ToolSettings) => {
    if (found) tools.push({ config: found.name, language, settings: read(found.text) });
  };

  const editor = config(/^\.editorconfig$/);
  const forLanguage = (header: RegExp) => editorSection(editor?.text ?? '', header);
  add(editor, 'any', () => forLanguage(/^\[\*\]/));
  for (const [language, header] of Object.entries(EDITOR_SECTIONS)) {
    if (editor && tomlTables(editor.text, header)) add(editor, language, () => forLanguage(header));
  }
  add(
    config(/^(?:\.prettierrc|prettier\.config\.)/) ??
      embedded(/^package\.json$/, (text) => /"prettier": ?\{[^{}]{0,2000}/.exec(text)?.[0] ?? ''),
    'javascript',
    (text) => prettier(text, forLanguage(EDITOR_SECTIONS.javascript)),
  );
  add(config(/^biome\.jsonc?$/), 'javascript', biome);
  add(config(/^(?:\.eslintrc|eslint\.config\.|\.oxlintrc)/), 'javascript', eslint);
  add(
    config(/^\.?ruff\.toml$/) ??
      embedded(/^pyproject\.toml$/, (text) => tomlTables(text, /^\[tool\.(?:ruff|black|isort)\b/)),
    'python',
    python,
  );
  add(config(/^\.flake8$/), 'python', (text) => ({ width: setting(text, 'max-line-length', '79'), pep8: 'yes' }));
  add(config(/^\.?rustfmt\.toml$/), 'rust', rustfmt);
  add(config(/^go\.mod$/), 'go', () => indentSetting('tab', undefined));
  add(config(/^\.rubocop\.yml$/), 'ruby', rubocop);
  add(config(/^\.clang-format$/), 'c', (text) =>
    withoutDoubts({ ...indentSetting('space', setting(text, 'IndentWidth')), width: setting(text, 'ColumnLimit') }),
  );
  return tools;
}

const toolsByFolder = () => new Map<string, Tool[]>();

/** The formatters and linters that are configured in an absolute folder. */
function toolsIn(workspace: Workspace, folder: string): Tool[] {
  const known = workspace.memo(toolsByFolder);
  return cached(known, folder, () => readTools(workspace, folder));
}

/** Those of a folder of the repository, else those of its root. */
export function toolsOf(workspace: Workspace, folder: string): Tool[] {
  const own = toolsIn(workspace, join(workspace.root, folder));
  return own.length > 0 ? own : toolsIn(workspace, workspace.root);
}
