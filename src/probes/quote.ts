import { maskSecrets } from '../text/secrets';
import { maskOf } from '../text/secrets/known';
import { shorten } from '../text/words';

const QUOTE_LENGTH = 200;

/** `summary`, and the line of a program's own words that best tells why, masked. */
export function withQuote(summary: string, words: string, mask = maskOf([])): string {
  const lines = mask(words)
    .split('\n')
    .filter((line) => line.trim() !== '');
  const telling = lines.find((line) => /^[\w.]*(?:error|exception|fatal)\b/i.test(line)) ?? lines.at(-1);
  return telling ? `${summary}: ${shorten(maskSecrets(telling), QUOTE_LENGTH)}` : summary;
}
