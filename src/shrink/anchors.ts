import type { Audit } from '../audit/run/audit';
import { carriedHeadings } from '../patch/carry';
import { anchorsOf, filesLinkingInto, relativeLinks, relinked, targetOf } from '../patch/links';
import { whyNotEditable } from '../patch/protected';
import { splicedBytes } from '../patch/splice';
import { contains } from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import { SourceFile } from '../workspace/source-file';
import { RefusedChoices } from './choices';
import type { FileEdit } from './edits';
import { loadOf } from './load';
import type { ChosenStep } from './steps';

/** Where a heading is now. One that is gone has no path. */
interface Whereabouts {
  section: string;
  path?: string;
  anchor?: string;
}

const headingsOf = ({ markdown }: SourceFile) => markdown.sections.map(({ heading }) => heading);

/** The file as the overlay has it now. */
function current({ workspace }: Audit, overlay: Overlay, path: string): SourceFile {
  return new SourceFile(path, workspace.display(path), overlay.read(path));
}

/** By their old anchors, the headings of a file that a link no longer finds. */
function displacedHeadings(audit: Audit, overlay: Overlay, edit: FileEdit, steps: readonly ChosenStep[]) {
  const { file } = edit;
  const staying = anchorsOf(edit.stayingHeadings);
  const displaced = new Map<string, Whereabouts>();
  for (const [heading, old] of anchorsOf(headingsOf(file))) {
    const anchor = staying.get(heading);
    const step = steps.find(({ target }) => target.file === file && contains(target.span, heading));
    const section = step?.target.choice.section ?? file.path;
    const path = step?.paths[1];
    if (anchor !== undefined) {
      if (anchor !== old) displaced.set(old, { section, path: file.real, anchor });
    } else if (step && path) {
      const isNamesake = ({ content }: typeof heading) => content === heading.content;
      const carried = carriedHeadings(loadOf([step.target])).filter(isNamesake);
      const arrived = [...anchorsOf(headingsOf(current(audit, overlay, path)))].filter(([own]) => isNamesake(own));
      displaced.set(old, { section, path, anchor: arrived[carried.indexOf(heading)]?.[1] });
    } else displaced.set(old, { section });
  }
  return displaced;
}

/** Makes each link to a heading that has moved follow it. A link to a heading that is gone is a reason to refuse. */
export function mendAnchors(
  audit: Audit,
  overlay: Overlay,
  edits: readonly FileEdit[],
  steps: readonly ChosenStep[],
): void {
  const { workspace } = audit;
  const displaced = new Map(edits.map((edit) => [edit.file.real, displacedHeadings(audit, overlay, edit, steps)]));
  const linking = edits.flatMap(({ file }) => (displaced.get(file.real)?.size ? filesLinkingInto(audit, file) : []));
  const paths = new Set([...overlay.differences.map(({ to }) => to), ...linking.map(({ real }) => real)]);
  const reasons: string[] = [];
  for (const file of [...paths].filter((path) => overlay.inspect(path)).map((path) => current(audit, overlay, path))) {
    const splices = relativeLinks(file).flatMap((link) => {
      const target = link.path === '' ? file.real : workspace.realPath(targetOf(file, link));
      const now = displaced.get(target ?? '')?.get(link.anchor ?? '');
      if (!now) return [];
      if (now.path === undefined || whyNotEditable(workspace, file)) {
        reasons.push(`${now.section}: a link in ${file.path} leads to its heading #${link.anchor}`);
        return [];
      }
      const way = now.path === file.real ? '' : relinked(file, link, file.real, now.path).text.replace(/#.*/s, '');
      return { start: link.start, end: link.end, text: now.anchor === undefined ? way : `${way}#${now.anchor}` };
    });
    if (splices.length > 0) overlay.write(file.real, splicedBytes(file, splices));
  }
  if (reasons.length > 0) throw new RefusedChoices(reasons);
}
