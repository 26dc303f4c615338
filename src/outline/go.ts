import type { Grammar } from './braces';
import { RANK } from './declaration';

export const GO: Grammar = {
  endsAtLineBreak: true,
  // In `func f() interface{} {`, only the second brace opens the body.
  isPartOfHead: (before, first) => /\b(?:interface|struct)$/.test(before) && /^(?:func |\w+\()/.test(first),
  opensGroup: (before) => /^(?:const|var|type)$/.test(before),
  read({ head, source, scope, hasBody }) {
    if (/^import\b/.test(head)) {
      return {
        imports: [...source.matchAll(/^(?:import)?[ \t(]{0,20}(?:[\w.]+ )?"([^"\n]+)"/gm)].map(([, name = '']) => name),
      };
    }
    if (/^(?:const|var|type)$/.test(head)) return { shows: 'signature', rank: RANK.private, enters: 'type' };
    const isType = /\b(?:interface|struct)$/.test(head) && hasBody;
    if (scope !== 'module') {
      const isMethod = /^\w+\(/.test(head);
      return {
        shows: isMethod ? 'signature' : 'value',
        rank: isMethod || isType ? RANK.member : RANK.detail,
        enters: isType ? 'type' : undefined,
      };
    }
    const [, keyword, initial = ''] = /^(package|func|type|const|var) (?:\([^)]*\) ?)?(\S)/u.exec(head) ?? [];
    if (!keyword) return undefined;
    const rank = keyword === 'package' || initial !== initial.toLowerCase() ? RANK.public : RANK.private;
    return {
      shows: keyword === 'const' || keyword === 'var' ? 'value' : 'signature',
      rank,
      enters: isType && keyword === 'type' ? 'type' : undefined,
    };
  },
};
