import { expect, test } from 'vitest';
import { inSentence } from '../../src/text/words';

test.each([
  ['Data Model', 'data model'],
  ['CLI Surface', 'CLI surface'],
  ['First-Time GitHub Setup', 'first-time GitHub setup'],
  ['CI/CD Pipeline', 'CI/CD pipeline'],
])('the heading %j reads %j in a sentence', (title, expected) => {
  expect(inSentence(title)).toBe(expected);
});
