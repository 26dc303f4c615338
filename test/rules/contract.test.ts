import { describe, expect, test } from 'vitest';
import { RULES } from '../../rules';
import { auditOf, placeOf } from '../support/audit';
import { withHistory } from '../support/history';
import { sandbox } from '../support/sandbox';

function findingsFor(rule, tree, { harnesses, cwd, options, before }) {
  const rules = rule.optIn ? { [rule.name]: rule.severity } : undefined;
  const box = before ? withHistory(before, tree) : sandbox(tree);
  return auditOf(box, { harnesses, cwd, rules, ...options }).findings.filter((found) => found.rule === rule.name);
}

test('rule names and aliases are distinct from one another', () => {
  const names = RULES.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(RULES.flatMap(({ aliases = [] }) => aliases).filter((alias) => names.includes(alias))).toEqual([]);
});

describe.each(RULES)('$name', (rule) => {
  test.each(rule.examples())('finds the fault planted at $at, and is silent without it', (example) => {
    const findings = findingsFor(rule, example.bad, example);
    expect(findings.map(placeOf)).toEqual([example.at]);
    expect(findings[0].message).not.toMatch(/undefined|NaN|\[object|^$/);
    expect(findings[0].help).not.toMatch(/undefined|NaN|\[object|^$/);
    expect(findings[0].source.url).toMatch(/^https:\/\//);
    expect(findingsFor(rule, example.good, example).map(placeOf)).toEqual([]);
  });
});
