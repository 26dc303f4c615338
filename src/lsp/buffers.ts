import type { TextDocument } from 'vscode-languageserver-textdocument';
import { basename, childOf, dirname } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { Workspace } from '../workspace/workspace';
import { pathOfUri, withoutLinks } from './uris';

const BOM = '\ufeff';

/** One version of a file that is open in the editor. */
export interface OpenFile {
  uri: string;
  version: number;
  text: string;
  /** Absolute. The folder's links are resolved; the file keeps its own name, since agents go by that. */
  path: string;
  real: string;
  /** The bytes that saving would write, when they are not what the disk holds. */
  unsaved?: Buffer;
  /** True when only the editor has the file. */
  isNew: boolean;
  /** False when the file is also open through a link, with newer text. */
  isAudited: boolean;
}

interface Tracked {
  document: TextDocument;
  path: string;
  /** Most editors keep a byte-order mark out of the text, and put it back when they save. */
  showsBom: boolean;
  /** Whether the text was the disk's when the editor last opened, changed or saved it. */
  wasSaved: boolean;
}

function onDisk(path: string): { isMissing: boolean; file?: SourceFile } {
  const folder = dirname(path);
  const reader = new Workspace({ root: folder, user: { home: folder, env: {} } });
  return { isMissing: reader.locate(path).type === 'missing', file: reader.read(path) };
}

function textAsSaved({ document, showsBom }: Tracked, saved: SourceFile | undefined): string {
  return (saved?.hasBom && !showsBom ? BOM : '') + document.getText();
}

function openFileOf(tracked: Tracked): Omit<OpenFile, 'isAudited'> {
  const { document, wasSaved } = tracked;
  const path = childOf(withoutLinks(dirname(tracked.path)), basename(tracked.path));
  const { isMissing, file } = onDisk(path);
  const text = textAsSaved(tracked, file);
  // A tab outlives its file, and the editor's text says nothing of a file's encoding. Until an edit, the disk is right.
  const isDiskRight = file ? (file.encoding === 'utf-8' ? file.text === text : wasSaved) : wasSaved || !isMissing;
  return {
    uri: document.uri,
    version: document.version,
    text: document.getText(),
    path,
    real: file?.real ?? path,
    unsaved: isDiskRight ? undefined : Buffer.from(text),
    isNew: isMissing && !isDiskRight,
  };
}

/** The editor's open files, the one edited last at the end. */
export class Buffers {
  private readonly tracked = new Map<string, Tracked>();

  /** Takes in a document that was opened or changed. Tells whether its text is the disk's. */
  update(document: TextDocument): boolean {
    const path = pathOfUri(document.uri);
    if (path === undefined) return false;
    const known = this.tracked.get(document.uri);
    const showsBom = known?.showsBom || document.getText().startsWith(BOM);
    const tracked = { document, path, showsBom, wasSaved: false };
    const { file } = onDisk(path);
    if (file) tracked.wasSaved = file.encoding === 'utf-8' ? file.text === textAsSaved(tracked, file) : !known;
    this.tracked.delete(document.uri);
    this.tracked.set(document.uri, tracked);
    return tracked.wasSaved;
  }

  markSaved(uri: string): void {
    const tracked = this.tracked.get(uri);
    if (tracked) tracked.wasSaved = true;
  }

  close(uri: string): void {
    this.tracked.delete(uri);
  }

  snapshot(): OpenFile[] {
    const files = [...this.tracked.values()].map(openFileOf);
    const newest = new Map(files.flatMap(({ real, text, unsaved }) => (unsaved ? [[real, text]] : [])));
    return files.map((file) => ({ ...file, isAudited: (newest.get(file.real) ?? file.text) === file.text }));
  }
}
