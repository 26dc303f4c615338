import type { SourceFile } from '../../workspace/source-file';

/**
 * What AGENTS.md and its imports are held against. The agent knows a project's file again by its text, but one of the
 * user's only by the path as written, so a link makes it a new file.
 */
export class EarlierFiles {
  private readonly userPaths = new Map<SourceFile, string>();
  private readonly projectTexts = new Map<string, SourceFile>();

  addUserFile(file: SourceFile, path: string): void {
    this.userPaths.set(file, path);
  }

  addProjectFile(file: SourceFile, text: string): void {
    this.projectTexts.set(text, file);
  }

  projectFileWith(text: string): SourceFile | undefined {
    return this.projectTexts.get(text);
  }

  /** True, once, for a file that was sent as the user's under another path. */
  takeIfResent(file: SourceFile, path: string): boolean {
    return this.userPaths.get(file) !== path && this.userPaths.delete(file);
  }
}
