import { globMatcher } from '../../workspace/globs';

/** Matches paths as reports show them. A glob also covers all below it, and one without a slash holds in every folder. */
export function excludeMatcher(globs: readonly string[] = []): (path: string) => boolean {
  const isMatch = globMatcher(
    globs.flatMap((written) => {
      const glob = written.normalize().replace(/^\.?\/|\/$/g, '');
      const anchored = written.replace(/\/$/, '').includes('/') ? glob : `**/${glob}`;
      return [anchored, `${anchored}/**`];
    }),
  );
  return (path) => isMatch(path.normalize());
}
