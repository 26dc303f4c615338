import { workingFiles } from '../../src/project/tree-paths';
import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { bindsEveryTask, movableIn, sharedSections } from '../../src/prose/sections/movable';
import { wordsBeyond } from '../../src/prose/wording';
import { listOf } from '../../src/text/words';
import type { FileTree } from '../../src/workspace/tree';
import type { Variant } from '../detector';

const SMALLEST = 100;
const LARGEST_SHARE = 0.25;
const FEWEST_FILES_TO_JUDGE = 12;
const TITLE_WORDS = `rule convention guideline style guide standard file code coding script writing editing working specific note
  best practice formatting module 规范 规则 文件 脚本 規約 ルール ファイル 규칙 правила стиль файлы`;
/** A name for a kind of file, and the endings of such files. */
const KINDS: [name: RegExp, endings: string[]][] = [
  [/\bsql\b/i, ['.sql']],
  [/\b(?:s?css|sass|stylesheets?)\b/i, ['.css', '.scss', '.sass']],
  [/\b(?:shell|bash)(?= script| style| conv)/i, ['.sh', '.bash']],
  [/\bpowershell(?= script| style| conv)/i, ['.ps1']],
  [/\bterraform\b/i, ['.tf']],
  [/\b(?:protobuf|proto|protocol buffers)\b/i, ['.proto']],
  [/\bmarkdown\b/i, ['.md', '.mdx']],
  [/\byaml\b/i, ['.yml', '.yaml']],
  [/\bdockerfiles?\b/i, ['Dockerfile']],
  [/\b(?:jupyter )?notebooks?\b/i, ['.ipynb']],
  [/\b(?:storybook(?: stories)?)\b/i, ['.stories.tsx', '.stories.ts', '.stories.jsx', '.stories.js']],
  [/\bpython\b/i, ['.py']],
  [/\btypescript\b/i, ['.ts', '.tsx']],
  [/\brust\b/i, ['.rs']],
  [/\b(?:Go|[Gg]olang)\b/, ['.go']],
  [/\bruby\b/i, ['.rb']],
  [/\bjava\b/i, ['.java']],
  [/\bkotlin\b/i, ['.kt']],
  [/\bswift\b/i, ['.swift']],
  [/\blua\b/i, ['.lua']],
  [/\bphp\b/i, ['.php']],
];
const WRITTEN_ENDING = /(?:^|[\s(])(?:\*\*\/)?\*?((?:\.[a-z]\w{0,12}){1,2})(?=$|[\s),])/g;
const FILES_OF_A_KIND = /\*((?:\.[a-z]\w{0,12}){1,2})\b|(?<![\w*])(\.[a-z]\w{0,12})`? files?\b/g;
const FILES = { 'db/report.sql': '', 'src/main.ts': '', 'src/cart.ts': '' };

function endingsNamedBy(title: string): string[] {
  const written = [...title.matchAll(WRITTEN_ENDING)].map(([, ending]) => ending as string);
  // The longest name of a kind has two words, so most headings are ruled out before any of the patterns is compiled.
  if (written.length === 0 && wordsBeyond(title, TITLE_WORDS).length > 2) return [];
  const kind = KINDS.find(([name]) => name.test(title));
  const rest = title.replace(WRITTEN_ENDING, ' ').replace(kind?.[0] ?? '', ' ');
  if (!kind && written.length === 0) return [];
  if (wordsBeyond(rest, TITLE_WORDS).length > (title.includes('*.') ? 2 : 0)) return [];
  return written.length > 0 ? written : (kind?.[1] ?? []);
}

/** The one ending that most passages speak of, as in `*.proto` or "`.sql` files". */
function endingThroughout(passages: Passage[]): string[] {
  const named = passages.map(({ text }) =>
    [...text.matchAll(FILES_OF_A_KIND)].map(([, glob, plain]) => glob ?? plain ?? ''),
  );
  const endings = [...new Set(named.flat())];
  const isThroughout = named.filter((own) => own.length > 0).length >= Math.max(2, passages.length * 0.6);
  return isThroughout && endings.length === 1 && !/test|spec/.test(endings.join()) ? endings : [];
}

function isMinority(endings: string[], tree: FileTree): boolean {
  const isFewOf = (files: readonly string[], share: number) =>
    files.filter((path) => endings.some((ending) => path.endsWith(ending))).length <= files.length * share;
  const sources = workingFiles(tree);
  if (!isFewOf(sources, sources.length < FEWEST_FILES_TO_JUDGE ? 0.5 : LARGEST_SHARE)) return false;
  // In a collection of documents or settings, the source code is only the tooling.
  return tree.files.length < FEWEST_FILES_TO_JUDGE || isFewOf(tree.files, 0.5);
}

export const fileType: Variant = {
  formerRule: 'scope/file-type',
  example: () => ({
    bad: {
      ...FILES,
      'CLAUDE.md':
        '## SQL style\n\n- Keywords are upper case, and each join has a line of its own.\n- Name every constraint after its table and its columns, in that order.\n',
    },
    at: 'CLAUDE.md:1-4',
    good: { ...FILES, 'CLAUDE.md': 'Prices are in cents.\n' },
  }),
  *find(page, { workspace }) {
    for (const section of sharedSections(page)) {
      if (sizeOf(page.freeBelow(section)) < SMALLEST) continue;
      const title = titleOf(section);
      const inTitle = endingsNamedBy(title);
      const named =
        inTitle.length > 0 || section.children.length > 0 ? inTitle : endingThroughout(page.freeBelow(section));
      if (named.length === 0 || named.includes('.env')) continue;
      const part = movableIn(page, section, (passage) => bindsEveryTask(passage) || passage.isEveryday);
      if (!part || sizeOf(part.passages) < SMALLEST) continue;
      const { tree } = workspace;
      const others = tree.files.filter((path) => path !== page.file.path);
      const endings = named.filter((ending) => others.some((path) => path.endsWith(ending)));
      if (endings.length === 0 || !isMinority(endings, tree)) continue;
      const globs = endings.map((ending) => `${page.folder ? `${page.folder}/` : ''}**/*${ending}`);
      yield {
        ...part,
        message: `"${title}" is sent with every request, but concerns only ${listOf(globs)}`,
        help: 'Move it to a rule scoped to those files.',
        key: title,
        proposal: { action: 'move', type: 'statement', destination: { to: 'files', globs } },
      };
    }
  },
};
