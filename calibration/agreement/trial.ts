import type { ThrowAwayFolder } from '../../src/probes/sandbox/throw-away-folder';

/** One tree to hold the prediction against an agent in. */
export interface Trial {
  name: string;
  group: 'repositories' | 'subfolders' | 'mixed trees';
  model?: string;
  build(sandbox: ThrowAwayFolder): Promise<{ cwd: string; home: string; env: Record<string, string> }>;
}
