export type JsonObject = Record<string, unknown>;

/** The value of a JSON text, or undefined where it is none. */
export function jsonValueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
