import { AGENT_WORDS, ANY_AGENT } from '../../src/harnesses/names';
import { emptyStatements } from '../../src/prose/claims';
import type { Passage } from '../../src/prose/passage';
import { wordsBeyond } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const LONGEST = 300;
const HINT = new RegExp(
  String.raw`^\W{0,4}(?:this |guid|instructions)|${ANY_AGENT}|^Auto-generated|^このファイル`,
  'i',
);
const SELF_DESCRIPTION = anyCase(
  new RegExp(
    String.raw`^\W{0,4}(?:this (?:file|document|guide) (?:provides|contains|gives|offers|is)|(?:guidance|guidelines|instructions) for)\b.{0,80}\b(?:${ANY_AGENT}|agents?|assistants?|ai|llms?)\b`,
    's',
  ),
);
const WORDS = `file document guide provide contain give offer guidance guideline instruction context information essential comprehensive
  ${AGENT_WORDS} ai com dev coding agent assistant tool llm other etc
  like such e g when work contribute repository repo project codebase monorepo https`;
const PROJECT_NAME =
  /(?<=\b(?:with|on|in) (?:the )?)(?:[\w.-]{1,30} ){1,3}(?=(?:repository|repo|codebase|project)\W*$)/i;
const AGENT = `(?:${ANY_AGENT})`;
const STOCK_LINES = new RegExp(
  String.raw`^(?:このファイルは、?\s?(?:このリポジトリ|${AGENT})[^。]{0,90}(?:ガイド|ガイダンス|指針)[^。]{0,12}。?|[本此该]文[件档]为[^。]{0,60}${AGENT}[^。]{0,60}(?:指导|指南|指引)。?|이 파일은[^\n]{0,60}${AGENT}[^\n]{0,70}(?:가이드|지침|안내)[^.]{0,12}\.?|Этот файл содержит (?:инструкции|руководство|указания|рекомендации) для ${AGENT}(?: \w{1,8})?(?: \([\w./]{1,30}\))? (?:при|по) работе с [а-я ]{1,30}\.?|Auto-generated from all feature plans\. Last updated: [\d-]{8,10})$`,
  'i',
);

function isBoilerplate(passage: Passage): boolean {
  if (passage.size > LONGEST || !passage.isProse || !passage.has(HINT)) return false;
  if (passage.has(STOCK_LINES)) return true;
  return passage.has(SELF_DESCRIPTION) && wordsBeyond(passage.text.replace(PROJECT_NAME, ''), WORDS).length === 0;
}

export const boilerplate: Detector = {
  name: 'redundant/boilerplate',
  aliases: ['RED-GENERIC'],
  summary: 'A stock sentence only says what an instruction file is',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.claudeBestPractices,
  why: 'Generators open the file with a sentence about the file. The agent is told as much when the file is loaded.',
  limits: 'The saving is a line. A paragraph that goes on to say anything else is left alone.',
  examples: () => [
    {
      bad: {
        'AGENTS.md':
          '# Shop\n\nThis document gives guidance to coding agents working in this repo.\n\nPrices are in cents.\n',
      },
      at: 'AGENTS.md:3',
      good: { 'AGENTS.md': '# Shop\n\nPrices are in cents.\n' },
    },
  ],
  find: (page) =>
    emptyStatements(
      page,
      isBoilerplate,
      'This sentence says only that this is an instruction file, which the agent knows',
      'Delete it.',
    ),
};
