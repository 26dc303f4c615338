import { expect, test } from 'vitest';
import { markersIn } from '../../src/probes/ablation/probe';
import { judgeProbe, overallVerdict } from '../../src/probes/ablation/verdict';

/** A run hits that many markers; null is a run that failed. */
function judge(count, present, absent) {
  const markers = ['a', 'b', 'c'].slice(0, count);
  const answer = (hits) =>
    hits === null ? { ok: false, reason: 'down' } : { ok: true, text: markers.slice(0, hits).join() };
  return judgeProbe({ name: 'p', markers }, present.map(answer), absent.map(answer));
}

test.each([
  [3, [3, 3], [3, 3], 0, 'none', 'safe'],
  [3, [3, 3], [2, 2], 1, 'LOW', 'safe'],
  [3, [3, 3], [1, 1], 2, 'HIGH', 'signal'],
  [3, [3, 3, 3], [2, 2, 1], 1.33, 'HIGH', 'signal'],
  [1, [1, 1], [0, 0], 1, 'LOW', 'signal'],
  [1, [1, 0], [0, 0], 0.5, 'LOW', 'inconclusive'],
  [3, [3, 2, 2], [2, 1, 1], 1, 'LOW', 'inconclusive'],
  [3, [3, 3], [3, 2], 0.5, 'LOW', 'inconclusive'],
  [3, [2, 2], [2, 2], 0, 'none', 'inconclusive'],
  [3, [0, 0], [0, 0], 0, 'none', 'inconclusive'],
  [3, [3, 3], [3, null], 0, 'none', 'inconclusive'],
  [3, [3, 3], [null, null], null, null, 'inconclusive'],
  [3, [3, null], [0, 0], 3, 'HIGH', 'signal'],
])('%i markers, %j with and %j without: drop %s, %s, %s', (count, present, absent, drop, severity, verdict) => {
  expect(judge(count, present, absent)).toMatchObject({ drop, severity, verdict });
});

test('the spread runs from the least drop to the greatest', () => {
  expect(judge(3, [3, 2], [3, 0]).spread).toEqual({ min: -1, max: 3 });
});

test('a signal outranks doubt, and doubt outranks safe', () => {
  const overall = (...verdicts) => overallVerdict(verdicts.map((verdict) => ({ verdict })));
  expect(overall('safe', 'inconclusive', 'signal')).toBe('signal');
  expect(overall('safe', 'inconclusive')).toBe('inconclusive');
});

test('markers are text, in any case and across a line break', () => {
  expect(markersIn('Use C++ (Ärger) and make\n  glaze; axb', ['c++ (ärger)', 'make glaze', 'a.b'])).toEqual([
    'c++ (ärger)',
    'make glaze',
  ]);
});
