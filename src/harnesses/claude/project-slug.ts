/** The name of a project's folder below `~/.claude/projects`. */
export function projectSlug(folder: string): string {
  return folder.replace(/[^a-zA-Z0-9]/g, '-');
}
