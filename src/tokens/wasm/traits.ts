/** The traits of a character that the encodings' split patterns ask about. Caseless letters and marks have both cases. */
export const UPPER = 1;
export const LOWER = 2;
export const LETTER = 4;
export const NUMBER = 8;
export const SPACE = 16;
export const NEWLINE = 32;
export const SYMBOL = 64;
