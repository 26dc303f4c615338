import { entriesAt, valueAt } from '../../text/collections';

interface Permission {
  tool: string;
  pattern: string;
  isDenied: boolean;
}

/** `*` stands for any text. */
function matches(pattern: string, text: string): boolean {
  const [head = '', ...rest] = pattern.split('*');
  const tail = rest.pop();
  if (tail === undefined) return pattern === text;
  let offset = text.startsWith(head) ? head.length : -1;
  for (const part of rest) {
    const found = offset === -1 ? -1 : text.indexOf(part, offset);
    offset = found === -1 ? -1 : found + part.length;
  }
  return offset !== -1 && text.slice(offset).endsWith(tail);
}

function permissionsOf(data: unknown): Permission[] {
  const expand = (value: unknown) => (typeof value === 'string' ? [['*', value] as const] : entriesAt(value));
  return [
    ...entriesAt(data, 'tools').map(([tool, isOn]) => ({ tool, pattern: '*', isDenied: isOn === false })),
    ...expand(valueAt(data, 'permission')).flatMap(([tool, value]) =>
      expand(value).map(([pattern, action]) => ({ tool, pattern, isDenied: action === 'deny' })),
    ),
  ];
}

/** Whether a tool is denied, as a whole or for one name. */
export type Denies = (tool: string, name?: string) => boolean;

/** From the configs and then the main agent. The last rule that matches decides. */
export function denialsOf(sources: unknown[]): Denies {
  const permissions = sources.flatMap(permissionsOf);
  return (tool, name) => {
    const last = permissions.findLast(
      (rule) => matches(rule.tool, tool) && (name === undefined || matches(rule.pattern, name)),
    );
    return last?.isDenied === true && (name !== undefined || last.pattern === '*');
  };
}
