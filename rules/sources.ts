import type { Harness } from '../src/harnesses/harness';
import type { Source } from './rule';

const paper = (title: string, id: string): Source => ({ title, url: `https://arxiv.org/abs/${id}` });

/** What rules may cite. The studies support claims about cost, not about obedience. */
export const SOURCES = {
  skillsSpecification: { title: 'Agent Skills specification', url: 'https://agentskills.io/specification' },
  skillsValidator: {
    title: 'Agent Skills reference validator',
    url: 'https://github.com/agentskills/agentskills/tree/main/skills-ref',
  },
  skillsClientGuide: {
    title: 'Agent Skills: adding support to an agent',
    url: 'https://agentskills.io/client-implementation/adding-skills-support',
  },
  skillsBestPractices: {
    title: 'Agent Skills best practices',
    url: 'https://agentskills.io/skill-creation/best-practices',
  },
  claudeMemory: { title: 'Claude Code: memory', url: 'https://code.claude.com/docs/en/memory' },
  claudeSkills: { title: 'Claude Code: skills', url: 'https://code.claude.com/docs/en/skills' },
  claudeBestPractices: { title: 'Claude Code: best practices', url: 'https://code.claude.com/docs/en/best-practices' },
  claudeCosts: { title: 'Claude Code: costs', url: 'https://code.claude.com/docs/en/costs' },
  codexInstructions: { title: 'Codex: AGENTS.md', url: 'https://developers.openai.com/codex/guides/agents-md' },
  codexSkills: { title: 'Codex: skills', url: 'https://developers.openai.com/codex/skills' },
  geminiContext: {
    title: 'Gemini CLI documentation',
    url: 'https://github.com/google-gemini/gemini-cli/tree/main/docs',
  },
  cursorRules: { title: 'Cursor: rules', url: 'https://cursor.com/docs/rules' },
  agentsMd: { title: 'AGENTS.md', url: 'https://agents.md' },
  evaluatingAgentsMd: paper('Gloaguen et al., Evaluating AGENTS.md', '2602.11988'),
  configurationSmells: paper('dos Santos et al., Configuration Smells in AGENTS.md Files', '2606.15828'),
  staleReferences: paper('Treude and Baltes, Context Rot in AI-Assisted Software Development', '2606.09090'),
  skillAnalysis: paper('Ling et al., Agent Skills: A Data-Driven Analysis', '2602.08004'),
  skillReducer: paper('Gao et al., SkillReducer', '2603.29919'),
} satisfies Record<string, Source>;

/** Cites a file of fixtures/recordings; without one, the agent's documentation. */
export function sourceOf({ id, label, version, docsUrl, evidence }: Harness, recording?: string): Source {
  if (recording) return { title: `recording ${id}/${recording}, ${label} ${version}`, url: docsUrl };
  return {
    title: evidence === 'recorded' ? `observed with ${label} ${version}` : `${label}, as ${evidence}`,
    url: docsUrl,
  };
}
