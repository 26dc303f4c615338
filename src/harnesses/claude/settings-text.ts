import { stringAt } from '../../text/collections';
import type { Ledger } from '../ledger';
import type { Settings } from './settings';

// The recorded size of the instruction to answer in a language, which names it twice more.
const LANGUAGE_CHARACTERS = 450;

/** The settings whose text goes into the request. */
export function loadSettingsText(ledger: Ledger, settings: Settings): void {
  for (const keys of [['language'], ['attribution', 'commit'], ['attribution', 'pr']]) {
    const text = settings.text(...keys);
    const file = settings.layers.findLast(({ data }) => stringAt(data, ...keys) === text)?.file;
    if (!text || !file) continue;
    const reason = `the setting ${keys.join('.')}`;
    ledger.add({ path: file.path, file, kind: 'settings', class: 'resident', reason, text, wrap: ['', '\n'] });
    if (keys[0] === 'language') ledger.frame(LANGUAGE_CHARACTERS + 2 * text.length);
  }
}
