import type { Audit } from '../audit/run/audit';
import type { Comparison, GrowthLimit } from '../audit/run/comparison';
import type { Session } from '../audit/run/request';
import { InputError } from '../errors';
import { resolveRevision } from '../workspace/git/revision';
import { openTrackedTree, type TrackedTree } from '../workspace/git/tracked-tree';
import { isInput } from '../workspace/input';
import type { Workspace } from '../workspace/workspace';
import { baselineSides } from './baseline-sides';
import { compare, type Sides } from './compare';
import { revisionSides } from './revision-sides';

/** A checkout as a gate sees it: the same in every clone. */
export class Gate {
  readonly workspace: Workspace;
  private readonly tree: TrackedTree | { complaint: string };

  constructor(checkout: Workspace) {
    this.tree = openTrackedTree(checkout);
    this.workspace = 'complaint' in this.tree ? checkout : this.tree.workspace;
  }

  /** Compares with a baseline file or, if there is no such file, a git revision. */
  compare(session: Session, against: string, maxGrowth?: GrowthLimit): { audit: Audit; comparison: Comparison } {
    const sides = isInput(against) ? baselineSides(session, against) : this.sidesOfRevision(session, against);
    const before = { ...sides.before, findings: this.inFetchedFiles(sides.before.findings) };
    return compare({ ...sides, before, audit: this.withoutUnfetched(sides.audit, false) }, against, maxGrowth);
  }

  /** Turns the files that a partial clone lacks, and that therefore read as empty, from findings into gaps. */
  withoutUnfetched(audit: Audit, isNeeded: boolean): Audit {
    const reason = 'it is outside the sparse checkout, and this partial clone has not fetched it';
    for (const path of this.unfetched) audit.workspace.noteGap(path, reason, isNeeded);
    return { ...audit, findings: this.inFetchedFiles(audit.findings) };
  }

  private get unfetched(): string[] {
    return 'complaint' in this.tree ? [] : [...this.tree.unfetched];
  }

  private inFetchedFiles<Own extends { path: string }>(findings: readonly Own[]): Own[] {
    const paths = new Set(this.unfetched.map((path) => this.workspace.display(path)));
    return findings.filter(({ path }) => !paths.has(path));
  }

  private sidesOfRevision(session: Session, against: string): Sides {
    const { tree } = this;
    const missing = (why: string) => {
      const advice = /\.json$/.test(against) ? 'record it with --baseline' : why;
      return new InputError(`the baseline ${against} is missing: there is no such file or git revision; ${advice}`);
    };
    if ('complaint' in tree) throw missing(tree.complaint);
    const { root } = tree.workspace;
    const commit = resolveRevision(root, against);
    if (commit === undefined) {
      if (resolveRevision(root, 'HEAD')) throw missing('a shallow clone must fetch it first');
      if (against !== 'HEAD') throw missing('this repository has no commit yet');
    }
    return revisionSides(session, tree, commit, against);
  }
}
