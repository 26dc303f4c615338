import type { Fleet, Repo } from '../../fleet';
import { maskSecrets } from '../../text/secrets';
import { inertLine } from '../terminal';

type Cell = string | number | boolean | null | undefined;

/** In the order of the table in docs/fleet.md. Columns are only ever added, at the end. */
const COLUMNS: Record<string, (repo: Repo, fleet: Fleet) => Cell> = {
  measured_at: (_, { time }) => time,
  name: ({ name }) => name,
  folder: ({ folder }) => folder,
  remote: ({ remote }) => remote,
  commit_id: ({ commit }) => commit,
  harness: ({ harness }) => harness,
  tokenizer: ({ tokenizer }) => tokenizer,
  resident: ({ resident }) => resident,
  instructions: ({ parts }) => parts.instructions,
  rules: ({ parts }) => parts.rules,
  user_level: ({ parts }) => parts.userLevel,
  memory: ({ parts }) => parts.memory,
  skill_listing: ({ parts }) => parts.skillListing,
  agents: ({ parts }) => parts.agents,
  other: ({ parts }) => parts.other,
  on_demand: ({ onDemand }) => onDemand,
  dropped: ({ dropped }) => dropped,
  waste: ({ waste }) => waste.tokens,
  instruction_count: ({ counts }) => counts.instructionFiles,
  rule_count: ({ counts }) => counts.rules,
  skill_count: ({ counts }) => counts.skills,
  command_count: ({ counts }) => counts.commands,
  agent_count: ({ counts }) => counts.agents,
  memory_count: ({ counts }) => counts.memoryFiles,
  mcp_server_count: ({ counts }) => counts.mcpServers,
  broken_skill_links: ({ brokenSkillLinks }) => brokenSkillLinks.length,
  compliance: ({ compliance }) => compliance.score,
  hardcoded_facts: ({ compliance }) => compliance.hardcoded.length,
  new_facts: ({ newFacts }) => newFacts.length,
  growth_tokens: ({ growth }) => growth?.tokens,
  growth_percent: ({ growth }) => growth?.percent,
  grew: ({ growth }) => growth?.overLimit,
  outlier: ({ outlier }) => outlier,
  incomplete: ({ incomplete }) => incomplete,
  conversations: ({ usage }) => usage?.conversations,
  requests: ({ usage }) => usage?.requests,
  input_tokens: ({ usage }) => usage?.totals.input,
  output_tokens: ({ usage }) => usage?.totals.output,
  cache_read_tokens: ({ usage }) => usage?.totals.cacheRead,
  cache_write_tokens: ({ usage }) => usage?.totals.cacheWrite,
};

/** A spreadsheet runs a cell that starts so as a formula, quoted or not, and may split a cell at a semicolon. */
const FORMULA = /(^ *|; *)(?=[=+\-@＝＋－＠])/g;

/** An empty cell without quotes is NULL to a database. */
function cellOf(value: Cell): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = inertLine(maskSecrets(value)).replace(FORMULA, (lead) =>
    lead.startsWith(';') ? `${lead}'` : `'${lead}`,
  );
  return `"${text.replaceAll('"', '""')}"`;
}

export function fleetCsv(fleet: Fleet): string {
  const rows = fleet.repos.map((repo) => Object.values(COLUMNS).map((column) => cellOf(column(repo, fleet))));
  return [Object.keys(COLUMNS), ...rows].map((row) => `${row.join(',')}\n`).join('');
}
