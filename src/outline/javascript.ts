import type { Grammar, Reading, Statement } from './braces';
import { RANK } from './declaration';

const MODIFIERS = /^(?:(?:export|default|declare|abstract|async)\b ?)*/;
const VARIABLE = /^(?:const|let|var) [\p{ID_Start}_$]|^(?:module\.exports\b|exports\.|[\w$.]+\.prototype\b)[\w$.]* ?=/u;
const ASSIGNED_FUNCTION =
  /^[^=(]*(?:\([^=]*=>[^=]*)?= ?(?:async ?)?(?:function\b|class\b|(?:[<(].*\)(?: ?:[^=]*)?|[\w$]+) ?=>)/;
const METHOD = /^[^=:(]*\(|^[^=:(]*: ?(?:async ?)?(?:function\b|\(.*=>|[\w$]+ ?=>)/;
const WRAPPER = /^[!+;]?\(? ?(?:async )?(?:function\b|\(\) ?=>)/;
const MODULE_NAME = /(?:\bfrom|^import|\brequire\()\s{0,9}["']([^"'\n]{1,300})["']/g;

function importsIn(source: string): string[] {
  return [...source.matchAll(MODULE_NAME)].map(([, name = '']) => name);
}

/** A function's value is shown up to its body; any other by its first line. */
function variable({ head, hasBody }: Statement, rank: number): Reading {
  if (/^[^=]*= ?class\b/.test(head)) return { shows: 'signature', rank, enters: 'type' };
  if (ASSIGNED_FUNCTION.test(head)) return { shows: hasBody ? 'signature' : 'value', rank };
  return {
    shows: 'value',
    rank: rank === RANK.public ? rank : RANK.detail,
    enters: hasBody && head.endsWith('=') ? 'object' : undefined,
  };
}

function declaration(statement: Statement): Reading | undefined {
  const { head, source, hasBody } = statement;
  if (/^import\b(?! ?[(.])/.test(head) || /^export (?:type )?(?:\*|\{.*\} ?from\b)/.test(head)) {
    return { imports: importsIn(source), shows: head.startsWith('export') ? 'signature' : undefined };
  }
  if (/^(?:(?:const|let|var) [^=]*= ?(?:[\w$]+\()?)?require\(/.test(head))
    return { imports: importsIn(source).slice(0, 1) };
  const rank = /^(?:export|declare|module\.exports)/.test(head) ? RANK.public : RANK.private;
  const rest = head.replace(MODIFIERS, '');
  if (/^function\b/.test(rest)) return { shows: 'signature', rank };
  if (/^(?:class\b|interface )/.test(rest)) return { shows: 'signature', rank, enters: 'type' };
  if (/^(?:const )?enum /.test(rest)) return { shows: 'signature', rank, enters: 'list' };
  if (/^(?:namespace |module ["\w]|global$)/.test(rest)) return { shows: 'signature', rank, enters: 'module' };
  if (/^type [\w$]/.test(rest)) return { shows: 'signature', rank, enters: hasBody ? 'type' : undefined };
  if (VARIABLE.test(rest) || /^[\w$]+\.[\w$.]+ ?= ?(?:async )?function\b/.test(rest)) return variable(statement, rank);
  if (head.startsWith('export'))
    return {
      shows: rest.startsWith('{') ? 'signature' : 'value',
      enters: hasBody && rest === '' ? 'object' : undefined,
    };
  if (WRAPPER.test(head) || /^(?:if ?\(|else\b|try$)/.test(head))
    return hasBody || WRAPPER.test(head) ? { enters: 'module' } : undefined;
  return undefined;
}

/** TypeScript and JavaScript. */
export const JAVASCRIPT: Grammar = {
  endsAtLineBreak: true,
  annotation: /@[\w$.]+/y,
  isPartOfHead: (before) =>
    /(?:[:|&<,?]|\b(?:extends|import|export|type|const|let|var|is|keyof|readonly|satisfies|as))$/.test(before),
  read(statement) {
    const { head, scope, hasBody } = statement;
    if (scope === 'module') return declaration(statement);
    if (scope === 'list') return { shows: 'value', rank: RANK.detail };
    if (scope === 'object')
      return METHOD.test(head) && !head.startsWith('...') ? { shows: hasBody ? 'signature' : 'value' } : undefined;
    if (!/^[\p{ID_Start}_$#*[("<]/u.test(head) || head === 'static') return undefined;
    const isMethod = /^[^=:(]*\(|^[^=:(]*</.test(head) || (hasBody && ASSIGNED_FUNCTION.test(head));
    const isPrivate = /^(?:private |#)/.test(head);
    return { shows: isMethod ? 'signature' : 'value', rank: isMethod && !isPrivate ? RANK.member : RANK.detail };
  },
};
