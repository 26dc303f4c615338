import type { Page } from '../page';
import type { Passage } from '../passage';
import { COMMANDS_TITLE, EVERYDAY_COMMAND } from '../wording';

/** The free passages that teach an everyday command: its first mention, in a chapter of commands if it has one. Others can go without the agent losing that command. */
export function commandSources(page: Page): Set<Passage> {
  const everyCommand = new RegExp(EVERYDAY_COMMAND, 'g');
  const first = new Map<string, Passage>();
  const mentions = page.passages.filter((one) => one.has(EVERYDAY_COMMAND));
  const listed = mentions.filter(({ section }) => page.titlesUp(section).some((title) => COMMANDS_TITLE.test(title)));
  for (const passage of [...listed, ...mentions]) {
    for (const [command] of passage.text.matchAll(everyCommand)) if (!first.has(command)) first.set(command, passage);
  }
  return new Set(first.values());
}
