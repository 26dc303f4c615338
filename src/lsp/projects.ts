import { isInPlugin, isPluginPart } from '../audit/library/plugins';
import { isSkillFile } from '../audit/library/uninstalled-skills';
import type { Audit } from '../audit/run/audit';
import { startFolderFor } from '../audit/run/check-files';
import type { Finding } from '../audit/run/findings';
import type { Request } from '../audit/run/request';
import { openAround, openTargets } from '../audit/run/targets';
import { describeAgentFile } from '../audit/run/unread-files';
import { HARNESSES } from '../harnesses';
import { cached, uniqueBy } from '../text/collections';
import { disk } from '../workspace/file-system';
import { type OpenOptions, repositoryRoot } from '../workspace/open';
import { childOf, dirname, isInside, join, relative } from '../workspace/paths';
import { Workspace } from '../workspace/workspace';
import type { OpenFile } from './buffers';
import { Project } from './project';
import { pathOfUri, uriOfPath, withoutLinks } from './uris';

/** A folder that is open in the editor. */
interface Folder {
  uri: string;
  /** As the editor spells it, which may lead through a link. */
  spelled: string;
  project: Project;
}

/** A finding, with the audit that made it and the real path of the file or folder that it is about. */
export interface PlacedFinding {
  audit: Audit;
  finding: Finding;
  real: string;
}

export function realPathOf(workspace: Workspace, shown: string): string {
  const path = workspace.resolve(workspace.root, shown) ?? shown;
  return workspace.realPath(path) ?? path;
}

/** The folder below the audit's own in which an agent would start with this file. A cut may show only from there. */
export function deeperStart({ workspace, cwd, settings }: Audit, path: string): string | undefined {
  if (settings.focus || !isInstructionFile(path) || isSkillFile(path)) return undefined;
  const folder = startFolderFor(workspace, path, {});
  return folder !== cwd && isInside(cwd, folder) ? folder : undefined;
}

export function isInstructionFile(path: string): boolean {
  return isSkillFile(path) || describeAgentFile(path) !== undefined;
}

function isSettingsFile(path: string): boolean {
  return HARNESSES.some(
    ({ places: { settingsFolder, settingsFiles = [] } }) =>
      settingsFiles.some((name) => path.endsWith(`/${name}`)) ||
      (settingsFolder !== undefined && path.includes(`/${settingsFolder}/`) && /\.(?:jsonc?|toml)$/.test(path)),
  );
}

/** A manifest, or what a plugin offers. Only a check of the file itself audits these as they would be once installed. */
function isPluginFile(path: string): boolean {
  if (HARNESSES.some(({ plugins }) => plugins?.manifests.some((name) => path.endsWith(`/${name}`)))) return true;
  if (!/\.(?:md|json|toml)$/.test(path)) return false;
  const around = new Workspace({ root: repositoryRoot(dirname(path)) });
  return path.endsWith('.md')
    ? isPluginPart(around, path)
    : /(?:hooks|mcp)\.json$|\.toml$/.test(path) && isInPlugin(around, path);
}

/** Whether an agent in use loads or drops a file. */
function loadsOrDrops({ inUse }: Audit, real: string): boolean {
  return inUse.some(
    ({ context }) =>
      context.entries.some((entry) => entry.file?.real === real && entry.class !== 'ignored') ||
      context.faults.some((fault) => fault.file?.real === real),
  );
}

function reads(project: Project, { path, real }: OpenFile): boolean {
  const { audit } = project.result;
  // A folder that cannot be audited has one error, which a check of its files would only repeat.
  if (!audit) return isInside(project.path, path);
  return isInstructionFile(path) || (isPluginFile(path) && project.path !== path)
    ? loadsOrDrops(audit, real)
    : project.hasRead(real);
}

function covers(project: Project, file: OpenFile): boolean {
  const { audit } = project.result;
  return reads(project, file) && !(audit && deeperStart(audit, file.path));
}

/**
 * The runs of the command line that the editor stands for: one on each of its folders, one on the repository of any other
 * open agent file, and one on each open agent file that none of those reads, or reads only from above.
 */
export class Projects {
  readonly folders = new Map<string, Folder>();
  /** By path, those that last as long as a file is open. */
  private ofOpenFiles = new Map<string, Project>();

  constructor(
    private readonly options: OpenOptions,
    private readonly request: Request,
    private readonly onDefect: (error: unknown) => void,
  ) {}

  get all(): Project[] {
    return [...[...this.folders.values()].map(({ project }) => project), ...this.ofOpenFiles.values()];
  }

  /** What two of them find, as in the user's own files, counts once. */
  get findings(): PlacedFinding[] {
    const all = this.all.flatMap(({ result: { audit } }) =>
      audit
        ? audit.findings.map((finding) => ({
            audit,
            finding,
            real: finding.file?.real ?? realPathOf(audit.workspace, finding.path),
          }))
        : [],
    );
    return uniqueBy(all, ({ real, finding }) => `${real} ${finding.fingerprint}`);
  }

  addFolder(uri: string): void {
    const spelled = pathOfUri(uri);
    if (spelled !== undefined) this.folders.set(uri, { uri, spelled, project: this.onFolder(withoutLinks(spelled)) });
  }

  removeFolder(uri: string): void {
    this.folders.delete(uri);
  }

  noteChange(uri: string): void {
    const path = pathOfUri(uri);
    const real = path && withoutLinks(path);
    if (real) for (const project of this.all) project.noteChange(real);
  }

  /** Whether any of them has to be audited anew. */
  checkDisk(): boolean {
    return this.all.filter((project) => project.checkDisk()).length > 0;
  }

  refresh(files: readonly OpenFile[]): void {
    const known = this.ofOpenFiles;
    this.ofOpenFiles = new Map();
    for (const project of this.all) project.refresh(files);
    const keep = (path: string, create: () => Project) =>
      cached(this.ofOpenFiles, path, () => known.get(path) ?? create()).refresh(files);
    const isCovered = (file: OpenFile) => this.all.some((project) => covers(project, file));

    for (const file of files.filter(
      ({ path }) => isInstructionFile(path) || isSettingsFile(path) || isPluginFile(path),
    )) {
      if (isCovered(file)) continue;
      const root = repositoryRoot(dirname(file.path));
      const isAudited = this.all.some(({ result }) => result.audit?.workspace.root === root);
      if (!isAudited && disk.inspect(childOf(root, '.git'))) keep(root, () => this.onFolder(root));
      if (!isCovered(file)) keep(file.path, () => this.onFile(file.path));
    }
  }

  /** The one that says most about a file: the innermost folder that loads it, else its own, else the innermost around it. */
  projectOf(file: OpenFile): Project | undefined {
    const depthOf = ({ path }: Project) => (path === file.path ? 0 : path.length);
    const innermostFirst = this.all.sort((a, b) => depthOf(b) - depthOf(a));
    const around = innermostFirst.filter(({ path }) => isInside(path, file.path));
    return [...around, ...innermostFirst].find((project) => reads(project, file)) ?? around[0];
  }

  /** The URI of a real path, spelled as the editor spells the folder that holds it. */
  uriOf(real: string): string {
    const folder = [...this.folders.values()].find(({ project }) => isInside(project.path, real));
    return uriOfPath(folder ? join(folder.spelled, relative(folder.project.path, real)) : real);
  }

  private onFolder(path: string): Project {
    return new Project(path, () => openTargets([path], this.options), this.request, this.onDefect);
  }

  /** Not by `openTargets`, which takes only what is on the disk. */
  private onFile(path: string): Project {
    const open = () => {
      const workspace = openAround([path], this.options);
      return { workspace, folder: workspace.root, focus: { on: 'files' as const, files: [path] } };
    };
    return new Project(path, open, this.request, this.onDefect);
  }
}
