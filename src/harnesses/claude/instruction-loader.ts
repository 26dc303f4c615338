import { valueAt } from '../../text/collections';
import { textOf } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { dirname, extname, isInside } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry, Place } from '../context';
import { encodingFault, type FaultFields, faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { isDocument, MOST_IMPORTS } from '../mentions';
import { EarlierFiles } from './earlier-files';
import { exclusionsOf } from './exclusions';
import { frontMatterOf, scopeOf } from './front-matter';
import { importFaults } from './import-faults';
import { findImports, isImportable } from './import-syntax';
import { instructionParts } from './instruction-text';
import { eatenTextFault, ignoredScopeFault, unscopedRuleFault } from './scope-faults';
import type { Settings } from './settings';

/** How the agent came to a file. Its imports inherit this. */
export interface Origin {
  kind: 'instructions' | 'rule';
  owner: 'user' | 'project' | 'local';
  /** The folder that a rule's globs start from. */
  folder: string;
  class: 'resident' | 'onDemand';
  reason: string;
  /** True for AGENTS.md, which is added afterwards and has its own test for repeats. */
  isFallback?: boolean;
}

const LARGEST_FILE = 4 * 1024 * 1024;
const MOST_HOPS = 4;
const MEDIA = /\.(?:png|jpe?g|gif|webp|svg|ico|pdf|zip|mp[34]|mov)$/i;
// The recorded sizes of the words that say whose file it is.
const LABEL_CHARACTERS = { project: 50, user: 54, local: 54 };

/** Loads instruction files and rules with their imports, each real file once. */
export class InstructionLoader {
  /** The files that gave an entry of their text. */
  private readonly loaded = new Set<SourceFile>();
  private readonly visited = new Set<SourceFile>();
  private readonly refused = new Map<SourceFile, () => void>();
  private readonly earlier = new EarlierFiles();
  private readonly excluded: ReturnType<typeof exclusionsOf>;
  private readonly mayLeaveFolder: boolean;

  constructor(
    private readonly ledger: Ledger,
    settings: Settings,
  ) {
    this.excluded = exclusionsOf(ledger, settings);
    this.mayLeaveFolder = valueAt(settings.projectState, 'hasClaudeMdExternalIncludesApproved') === true;
  }

  /** Whether the file at `path` has text to send, and no setting in its way. */
  wouldLoad(path: string): boolean {
    const file = this.ledger.workspace.read(path);
    if (!file || file.bytes.length > LARGEST_FILE || this.excluded(path, false)) return false;
    return instructionParts(file).sent.length > 0;
  }

  /** Whether a file was reached, loaded or not. */
  hasMet(file: SourceFile): boolean {
    return this.visited.has(file) || this.refused.has(file);
  }

  load(path: string, origin: Origin): void {
    const file = this.ledger.open(path, 'symlink-targets');
    if (!file) return;
    if (origin.kind === 'rule' && file.real !== path && this.needsApproval(file, origin)) {
      this.refuse(path, file, origin, [], this.approvalFault(file, 'rejected', 'symlink-targets'));
    } else if (origin.kind === 'rule' && !isImportable(file.real)) {
      this.refuse(path, file, origin, [], {
        kind: 'rejected',
        cause: `the rule ${this.ledger.workspace.display(path)} links to a file that ends in ${extname(file.real)}, a type that is never loaded`,
        remedy: 'Keep the text in the .md file, and make the other one the link.',
        recording: 'links-to-other-types',
      });
    } else this.visit(path, file, origin, []);
  }

  /** Writes down what was refused on one route and reached by no other, and the imports that missed. */
  finish(): void {
    for (const [file, record] of this.refused) if (!this.visited.has(file)) record();
    for (const file of this.loaded) {
      if (extname(file.real).toLowerCase() !== '.md') continue;
      this.ledger.fault(...importFaults(this.ledger.workspace, file, (target) => this.hasMet(target)));
    }
  }

  private needsApproval(file: SourceFile, origin: Origin): boolean {
    return origin.owner !== 'user' && !this.mayLeaveFolder && !isInside(this.ledger.cwd, file.real);
  }

  private approvalFault(file: SourceFile, kind: FaultFields['kind'], recording: string): FaultFields {
    return {
      kind,
      cause: `${file.path} is outside the folder in which the agent starts, and loads only after each user approves`,
      remedy: 'Approve it when asked at an interactive start; a run with -p leaves it out silently.',
      mayBeMeant: true,
      recording,
    };
  }

  private refuse(
    path: string,
    file: SourceFile,
    origin: Origin,
    via: Place[],
    fields: FaultFields,
    isFault = true,
  ): void {
    if (this.refused.has(file)) return;
    this.refused.set(file, () => {
      const kind = via.length > 0 ? 'import' : origin.kind;
      this.ledger.addFile(path, file, { kind, class: 'dropped', reason: fields.cause, remedy: fields.remedy, via });
      const place = via.at(-1) ?? { file, range: file.lineAround(0) };
      if (isFault) this.ledger.fault(faultIn(place.file, place.range, { affected: file.text, ...fields }));
    });
  }

  private visit(path: string, file: SourceFile, origin: Origin, via: Place[]): void {
    const isResent = origin.isFallback && origin.class === 'resident' && this.earlier.takeIfResent(file, path);
    if (this.visited.has(file) && !isResent) return;
    const exclusion = this.excluded(path, origin.owner === 'user', origin.kind === 'rule' && via.length === 0);
    if (exclusion) {
      const { reason: cause, remedy, isDenial } = exclusion;
      const kind = via.length > 0 ? 'import-ignored' : 'rejected';
      this.refuse(
        path,
        file,
        origin,
        via,
        { kind, cause, remedy, recording: 'permissions-deny-read' },
        isDenial && isDocument(path),
      );
    } else if (file.bytes.length > LARGEST_FILE) {
      const cause = `${file.path} has ${formatNumber(file.bytes.length)} bytes, and a file over ${formatNumber(LARGEST_FILE)} is skipped`;
      this.refuse(path, file, origin, [], {
        kind: 'rejected',
        cause,
        remedy: 'Shorten it, or move most of it to other documents.',
      });
    } else {
      this.visited.add(file);
      this.addText(path, file, origin, via);
      this.followImports(file, origin, via);
    }
  }

  private addText(path: string, file: SourceFile, origin: Origin, via: Place[]): void {
    const { ledger } = this;
    const { sent, stripped } = instructionParts(file);
    const importer = via.at(-1)?.file;
    const globs = origin.kind === 'rule' ? scopeOf(frontMatterOf(file).data.paths) : undefined;
    const kind = importer ? 'import' : origin.kind;
    const fields: Omit<Entry, 'path' | 'text'> = globs
      ? {
          kind,
          class: 'onDemand',
          reason: `loads for files that match ${globs.join(', ')}`,
          scope: { globs, folder: origin.folder },
        }
      : { kind, class: origin.class, reason: importer ? `imported by ${importer.path}` : origin.reason };

    if (sent.length === 0) {
      ledger.addFile(path, file, {
        kind,
        class: 'ignored',
        reason: 'it is empty once front matter and comments are cut',
      });
      return;
    }
    if (fields.class === 'resident') {
      const text = textOf(file.text, sent);
      const twin = origin.isFallback ? this.earlier.projectFileWith(text) : undefined;
      if (twin) {
        ledger.addFile(path, file, { kind, class: 'ignored', reason: `${twin.path} has the same text`, via });
        return;
      }
      if (origin.owner === 'user') this.earlier.addUserFile(file, kind === 'rule' ? file.real : path);
      else if (!origin.isFallback && origin.owner === 'project') this.earlier.addProjectFile(file, text);
    }
    this.loaded.add(file);
    const loadsIn = origin.class === 'onDemand' && !globs ? origin.folder : undefined;
    const header = `Contents of ${ledger.workspace.standIn(origin.kind === 'rule' ? file.real : path)}:\n\n`;
    ledger.addFile(path, file, { ...fields, via, loadsIn, wrap: [header, '\n\n'] }, sent);
    if (stripped.length > 0) {
      ledger.addFile(
        path,
        file,
        { kind: 'stripped', class: 'ignored', reason: 'front matter and block comments are cut' },
        stripped,
      );
    }
    ledger.fault(encodingFault(file, 'encodings'), isDocument(path) ? eatenTextFault(file) : undefined);
    if (fields.class !== 'resident') return;
    ledger.frame(LABEL_CHARACTERS[origin.owner]);
    if (origin.kind === 'instructions') ledger.fault(ignoredScopeFault(file, importer !== undefined));
    else if (!importer) ledger.fault(unscopedRuleFault(file, file.real === path));
    else if (via.some((place) => scopeOf(frontMatterOf(place.file).data.paths))) {
      const { file: rule, range } = via[0] as Place;
      ledger.fault(
        faultIn(rule, range, {
          kind: 'always-loaded',
          cause: `the imports of a scoped rule load at start, so ${file.path} does`,
          remedy: 'Put that text in the rule itself, or drop the @ and say when to read the file.',
          affected: textOf(file.text, sent),
          recording: 'rules-scoped-imports',
        }),
      );
    }
  }

  private followImports(file: SourceFile, origin: Origin, via: Place[]): void {
    const { workspace } = this.ledger;
    const imports = findImports(workspace, file);
    if (imports.length > MOST_IMPORTS) {
      workspace.noteGap(
        file.real,
        `only its first ${formatNumber(MOST_IMPORTS)} @ words were followed as imports`,
        true,
      );
    }
    for (const range of imports.slice(0, MOST_IMPORTS)) {
      const path = workspace.resolve(dirname(file.real), range.path);
      const chain = [...via, { file, range }];
      const target = path && !MEDIA.test(path) ? workspace.read(path) : undefined;
      if (!path || !target || chain.some((place) => place.file === target)) continue;
      const refuse = (fields: Omit<FaultFields, 'kind'>) =>
        this.refuse(path, target, origin, chain, { ...fields, kind: 'import-ignored' });
      if (!isImportable(path)) {
        refuse({
          cause: `files that end in ${extname(path)} are never imported`,
          remedy: 'Import a .md or .txt copy, or drop the @ and say when to read the file.',
          mayBeMeant: !isDocument(path) && file.slice(file.lineAround(range.start)).trim() !== file.slice(range),
          recording: 'import-file-types',
        });
      } else if (chain.length > MOST_HOPS) {
        const cause = `${target.path} is ${chain.length} imports deep, and only ${MOST_HOPS} are followed`;
        refuse({ cause, remedy: `Import it from ${chain[0]?.file.path} itself.`, recording: 'import-depth-cycles' });
      } else if (this.needsApproval(target, origin)) {
        refuse(this.approvalFault(target, 'import-ignored', 'import-from-subfolder-cwd'));
      } else this.visit(path, target, origin, chain);
    }
  }
}
