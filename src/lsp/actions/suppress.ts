import { CodeActionKind } from 'vscode-languageserver';
import { runAudit } from '../../audit/run/audit';
import { CONFIG_NAME, configPathOf } from '../../config/config';
import { InputError } from '../../errors';
import { lineBreakOf, type Splice, splicedBytes } from '../../patch/splice';
import { valueAt } from '../../text/collections';
import { type FileDifference, Overlay } from '../../workspace/overlay';
import { childOf } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { OwnFinding } from '../file-view';
import type { Offer } from './offer';

/** A comment without a reason suppresses nothing. The user is to write a better one. */
const REASON = 'intended';
/** MDX has no HTML comments, and an imported script or manifest has other ones or none. */
const TAKES_COMMENTS = /\.(?:mdc?|markdown|txt)$|rules$/i;
/** A budget concerns the whole context, and a faulty comment is mended, not hidden behind another. */
const NO_COMMENT_HELPS = /^(?:budget|suppression)\//;

/** The places for a comment that covers an offset, narrowest first. None splits a list, a paragraph or front matter. */
function commentsFor(file: SourceFile, offset: number, rule: string): Splice[] {
  const comment = (scope: string) => `<!-- ctxtare-disable-${scope} ${rule} -- ${REASON} -->`;
  const insert = (at: number, text: string) => ({ start: at, end: at, text });
  const asOwnLine = (at: number) => (at === 0 || file.text[at - 1] === '\n' ? '' : '\n');
  const wholeFileAt = file.frontMatter?.end ?? file.text.length;
  const wholeFile = insert(wholeFileAt, `${asOwnLine(wholeFileAt)}${comment('file')}\n`);
  // What starts with `---` is front matter to some agent, however badly it is formed.
  const isAtFence = offset < file.body.start || (!file.frontMatter && /^\s*---/.test(file.text));
  const block = isAtFence
    ? undefined
    : file.markdown.allBlocks.findLast(({ start, end }) => start <= offset && offset < end);
  if (!block) return [wholeFile];

  const line = file.lineAround(offset);
  const whole = block.type === 'row' ? (block.parent ?? block) : block;
  const isSealed = whole.type === 'code' || whole.type === 'table';
  const opensTopBlock = file.markdown.blocks.some(({ start }) => start === line.start);
  if (!isSealed && !opensTopBlock)
    return [insert(line.start + file.slice(line).trimEnd().length, ` ${comment('line')}`), wholeFile];
  const at = Math.max(isSealed ? whole.start : line.start, file.hasBom ? 1 : 0);
  const indent = /^[ \t>]*/.exec(isSealed ? file.slice(whole) : '')?.[0];
  return [insert(at, `${indent}${comment('next-line')}\n`), wholeFile];
}

/** The first comment that a second audit bears out: the finding goes, and none comes. */
function planComment({ audit, finding, range }: OwnFinding, file: SourceFile): FileDifference[] {
  const { workspace, cwd, settings } = audit;
  const countIn = (findings: typeof audit.findings, isOwn: boolean) =>
    findings.filter(
      ({ rule, path }) => path === finding.path && (isOwn ? rule === finding.rule : NO_COMMENT_HELPS.test(rule)),
    ).length;
  for (const comment of commentsFor(file, range.start, finding.rule)) {
    const overlay = new Overlay(workspace.fileSystem);
    overlay.write(file.real, splicedBytes(file, [comment]));
    const { findings } = runAudit(workspace.on(overlay, { sameNames: true, sameDisk: true }), cwd, settings);
    const isGone = countIn(findings, true) < countIn(audit.findings, true);
    if (isGone && countIn(findings, false) <= countIn(audit.findings, false)) return overlay.differences;
  }
  throw new InputError(`no comment can stand where it would suppress this; turn the rule off in ${CONFIG_NAME}`);
}

/** The glob that matches one path, as reports show it, and no other. */
function globFor(path: string): string {
  return (path.includes('/') ? path : `/${path}`).replace(/[*?[\]{}()!]/g, '\\$&');
}

function planOverride({ audit: { workspace, cwd }, finding }: OwnFinding): FileDifference[] {
  const jsonc = require('jsonc-parser') as typeof import('jsonc-parser');
  const path = configPathOf(workspace, cwd) ?? childOf(workspace.root, CONFIG_NAME);
  const config = workspace.read(path);
  const bom = config?.hasBom ? '\ufeff' : '';
  const text = config?.text.slice(bom.length) ?? '{\n  "version": 1\n}\n';
  const override = { files: [globFor(finding.path)], rules: { [finding.rule]: 'off' } };
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: !indent.includes('\t'),
    tabSize: indent.length,
    eol: config ? lineBreakOf(config) : '\n',
  };
  const edits = valueAt(jsonc.parse(text), 'overrides')
    ? jsonc.modify(text, ['overrides', -1], override, { formattingOptions })
    : jsonc.modify(text, ['overrides'], [override], { formattingOptions });
  const overlay = new Overlay(workspace.fileSystem);
  overlay.write(config?.real ?? path, Buffer.from(bom + jsonc.applyEdits(text, edits)));
  return overlay.differences;
}

export function suppressionsOf(own: OwnFinding): Offer[] {
  const { file, rule } = own.finding;
  const common = { kind: CodeActionKind.QuickFix, answers: own };
  const inConfig = {
    ...common,
    title: `Suppress ${rule} for this file in ${CONFIG_NAME}`,
    isCostly: false,
    plan: () => planOverride(own),
  };
  if (!file?.isLegible || !TAKES_COMMENTS.test(file.path) || NO_COMMENT_HELPS.test(rule)) return [inConfig];
  const title = `Suppress this ${rule} finding with a comment`;
  return [{ ...common, title, isCostly: true, plan: () => planComment(own, file) }, inConfig];
}
