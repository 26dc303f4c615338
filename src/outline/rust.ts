import type { Grammar } from './braces';
import { RANK } from './declaration';

const MODIFIERS =
  /^(?:(?:pub(?: ?\([^)]*\))?|default|async|unsafe|auto|const(?= (?:fn|unsafe|async|extern)\b)|extern(?: ")?(?! crate)) ?)*/;

export const RUST: Grammar = {
  endsAtLineBreak: false,
  annotation: /#!?(?=\[)/y,
  isPartOfHead: (before) => /(?:::|<|\buse)$/.test(before),
  read({ head, scope, hasBody }) {
    if (scope === 'list') return { shows: 'value', rank: RANK.detail };
    const rest = head.replace(MODIFIERS, '');
    const rank = head.startsWith('pub ') ? RANK.public : RANK.private;
    const used = /^(?:use|extern crate) (.+)/.exec(rest)?.[1];
    if (used) {
      // What a test module imports says little about the file.
      const imports = used.startsWith('super::*') ? [] : [used.replace(/(?<=\{) |,? (?=\})/g, '')];
      return { imports, shows: rank === RANK.public ? 'signature' : undefined, rank };
    }
    if (rest === '' && hasBody) return { shows: 'signature', rank, enters: 'module' };
    const keyword = /^(?:fn|struct|enum|union|trait|impl|mod|type|const|static|macro_rules|macro)\b/.exec(rest)?.[0];
    switch (keyword) {
      case undefined:
        return undefined;
      case 'struct':
      case 'enum':
      case 'union':
        return { shows: 'signature', rank, enters: hasBody ? 'list' : undefined };
      case 'trait':
      case 'impl':
        return { shows: 'signature', rank: keyword === 'impl' ? RANK.private : rank, enters: 'type' };
      case 'mod':
        return { shows: 'signature', rank, enters: 'module' };
      default:
        return { shows: keyword === 'const' || keyword === 'static' ? 'value' : 'signature', rank };
    }
  },
};
