/** A path from a transcript, relative to the conversation's folder when it lies inside it. It may be another system's. */
export function pathFrom(cwd: string | undefined, path: string): string {
  const prefix = [`${cwd}/`, `${cwd}\\`, './'].find((start) => path.startsWith(start));
  return path.slice(prefix?.length ?? 0);
}
