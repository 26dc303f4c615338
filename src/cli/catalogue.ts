/** Each command is the file of that name in `commands/`, loaded only when called. */
export const COMMANDS = {
  audit: 'Audit a repository, or check single files such as a SKILL.md',
  why: 'Tell whether each agent loads a file, and why',
  show: 'Print the resident text that the agent will send',
  shrink: 'List the resident sections, and turn your choices into a patch',
  plan: 'List the changes that would shrink the context, for review',
  score: 'Say whether to keep, trim, move or cut each resident file',
  lsp: 'Run the language server, for an editor',
  fleet: 'Rank and monitor many repositories',
  usage: 'Report what recorded conversations cost and used',
  prune: 'Cut a conversation down to a handoff',
  ref: 'Outline source files',
  ablate: "Measure what a cut does to the agent's answers",
  verify: 'Compare the prediction with the installed agent',
  count: 'Count tokens',
} as const;

export type CommandName = keyof typeof COMMANDS;

export function isCommandName(word: string | undefined): word is CommandName {
  return word !== undefined && Object.hasOwn(COMMANDS, word);
}
