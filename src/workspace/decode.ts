import { isUtf8 } from 'node:buffer';

/** `legacy` is an 8-bit code page, such as Latin-1. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'legacy' | 'binary';

const SAMPLE_BYTES = 1024;
// What Windows-1252 has at 0x80 to 0x9f, where Latin-1 has control characters.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export function detectEncoding(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return isUtf8(bytes) ? 'utf-8' : 'legacy';

  // Latin text in UTF-16 has a zero in every other byte.
  const zeros = (parity: number) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (even === 0 && odd > sample.length / 4) return 'utf-16le';
  if (odd === 0 && even > sample.length / 4) return 'utf-16be';
  return isUtf8(bytes) && even + odd < sample.length / 8 ? 'utf-8' : 'binary';
}

function decode(buffer: Buffer): string {
  const pairs = buffer.subarray(0, buffer.length - (buffer.length % 2));
  switch (detectEncoding(buffer)) {
    case 'utf-16le':
      return pairs.toString('utf16le');
    case 'utf-16be':
      return Buffer.from(pairs).swap16().toString('utf16le');
    case 'legacy': {
      // A few bad bytes in a file that is otherwise UTF-8 do not make it Latin-1.
      const asUtf8 = buffer.toString('utf8');
      if (/[\u0080-\ufffc]/.test(asUtf8)) return asUtf8;
      return buffer
        .toString('latin1')
        .replace(/[\x80-\x9f]/g, (high) => WINDOWS_1252.charAt(high.charCodeAt(0) - 0x80));
    }
    default:
      return buffer.toString('utf8');
  }
}

/** The text that the author meant, whichever way the editor saved it, without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  return decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).replace(/^\ufeff/, '');
}
