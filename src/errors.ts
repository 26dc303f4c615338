/** A wrong call or unusable input. The command line prints its message as one line and exits with 2. */
export class InputError extends Error {
  override name = 'InputError';
}

const SYSTEM_CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'the name is too long',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'a part of the path is not a folder',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
};

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** The cause of an error in a few words, on one line. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return SYSTEM_CAUSES[errorCode(error) ?? ''] ?? message.replace(/\s*\n\s*/g, ' ');
}
