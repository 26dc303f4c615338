import type { Grammar } from './braces';
import { RANK } from './declaration';

const TYPE = /^(?:[\w-]+ )*?(?:class|@?interface|enum|record) [\p{ID_Start}_$]/u;
const ENUM_CONSTANTS = /^[A-Z][A-Z\d_]* ?(?:[,(]|$)|^\w+ ?,/;

export const JAVA: Grammar = {
  endsAtLineBreak: false,
  annotation: /@(?!interface\b)[\w$.]+ ?(?=\()|@(?!interface\b)[\w$.]+/y,
  isPartOfHead: (before) => /(?:=|->)$/.test(before),
  read({ head, scope }) {
    const imported = /^import (?:static )?(.+)/.exec(head)?.[1];
    if (imported) return { imports: [imported] };
    const isPrivate = head.startsWith('private ');
    if (TYPE.test(head)) return { shows: 'signature', rank: isPrivate ? RANK.detail : RANK.public, enters: 'type' };
    if (/^(?:package|(?:open )?module) /.test(head)) return { shows: 'signature' };
    if (scope === 'module' || head === 'static' || !/^[\p{ID_Start}_$<]/u.test(head)) return undefined;
    if (ENUM_CONSTANTS.test(head)) return { shows: 'signature', rank: RANK.detail };
    const isMethod = /^[^=(]*\(|^(?:public )?[A-Z]\w*$/.test(head);
    return { shows: isMethod ? 'signature' : 'value', rank: isMethod && !isPrivate ? RANK.member : RANK.detail };
  },
};
