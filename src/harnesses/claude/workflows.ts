import { childOf } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Ledger } from '../ledger';
import { byName } from '../walk';

export interface Workflow {
  name: string;
  path: string;
  description: string;
}

const LONGEST_META = 32_000;
const TOKEN =
  /\s+|\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|[\w$.-]+|[{}[\]:,=]/gy;
const OPENING = 'export const meta = {';

function unquote(token: string): string {
  if (!/^["'`]/.test(token)) return token;
  return token
    .slice(1, -1)
    .replace(/\\([\s\S])/g, (_, character: string) => (/[nt]/.test(character) ? ' ' : character));
}

/** The strings at the top of the `meta` that a script opens with. Undefined unless it is a plain literal. */
function metaOf(file: SourceFile): Map<string, string> | undefined {
  const tokens = (file.text.slice(0, LONGEST_META).match(TOKEN) ?? []).filter((token) => !/^[\s/]/.test(token));
  const start = OPENING.split(' ').length;
  if (tokens.slice(0, start).join(' ') !== OPENING) return undefined;
  const fields = new Map<string, string>();
  let depth = 1;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index] as string;
    if (token === '{' || token === '[') depth++;
    if ((token === '}' || token === ']') && --depth === 0) return fields;
    const isValue = depth === 1 && tokens[index - 1] === ':' && /^["'`]/.test(token);
    if (isValue) fields.set(unquote(tokens[index - 2] as string), unquote(token));
  }
  return undefined;
}

/** The workflow scripts in these folders, of which an earlier one wins a name. */
export function findWorkflows({ workspace }: Ledger, folders: string[]): Workflow[] {
  const paths = folders.flatMap((folder) => workspace.list(folder).map(({ name }) => childOf(folder, name)));
  const workflows = paths.flatMap((path) => {
    const file = path.endsWith('.js') ? workspace.read(path) : undefined;
    const meta = file && metaOf(file);
    const [name, description, whenToUse] = ['name', 'description', 'whenToUse'].map((key) => meta?.get(key));
    return name && description
      ? { name, path, description: whenToUse ? `${description} - ${whenToUse}` : description }
      : [];
  });
  return workflows.sort((a, b) => byName(a.name, b.name));
}
