/** ASCII, and the ellipsis, lines and bars of a report. */
const ONE_COLUMN_EACH = /^[ -~…\u2500-\u259f]*$/;

/** The columns that text takes in a terminal: CJK and emoji count double, combining marks nothing. */
export function displayWidth(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length;
  const visible = text.replace(/[\p{Mn}\p{Me}\p{Cf}\p{Cc}]/gu, '');
  const wide = visible.match(
    /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/gu,
  );
  return [...visible].length + (wide?.length ?? 0);
}
