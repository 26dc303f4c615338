import type { Page } from '../../redundant/survey/page';
import type { Passage } from '../../redundant/survey/passage';
import { EVERYDAY_COMMAND } from '../../redundant/survey/wording';

/** The free passages in which an everyday command first appears. Later ones can go without the agent losing that command. */
export function commandSources(page: Page): Set<Passage> {
  const everyCommand = new RegExp(EVERYDAY_COMMAND, 'g');
  const first = new Map<string, Passage>();
  for (const passage of page.passages.filter((one) => one.has(EVERYDAY_COMMAND))) {
    for (const [command] of passage.text.matchAll(everyCommand)) if (!first.has(command)) first.set(command, passage);
  }
  return new Set(first.values());
}
