import type { Outcome } from '../audit/views/outcome';
import type { TextOptions } from '../reporters/figures';
import { renderText } from '../reporters/text';

type Renderer = (outcome: Outcome, options: TextOptions) => string;

/** All but the usual one are loaded only when asked for. */
const RENDERERS = {
  text: async () => renderText,
  json: async () => {
    const { toAuditReport } = await import('../reporters/json');
    return (outcome) => JSON.stringify(toAuditReport(outcome, 0), null, 2);
  },
  sarif: async () => (await import('../reporters/sarif')).renderSarif,
  github: async () => {
    const { renderAnnotations } = await import('../reporters/github');
    return (outcome) => renderAnnotations(outcome, process.env.GITHUB_WORKSPACE);
  },
  markdown: async () => (await import('../reporters/markdown')).renderMarkdown,
  html: async () => (await import('../reporters/html/report')).renderHtml,
} satisfies Record<string, () => Promise<Renderer>>;

export type Format = keyof typeof RENDERERS;
export const FORMATS = Object.keys(RENDERERS) as Format[];

export async function render(format: Format, outcome: Outcome, options: TextOptions): Promise<string> {
  const renderer: Renderer = await RENDERERS[format]();
  return renderer(outcome, options);
}
