export const OWN_NAME = '.github/copilot-instructions.md';
export const SKILL_FOLDERS = ['.github/skills', '.agents/skills', '.claude/skills'];
