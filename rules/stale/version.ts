import { checkedDocuments } from '../../src/project/stale/documents';
import { contradictedVersions } from '../../src/project/stale/versions';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

const MANIFEST = { 'package.json': '{ "dependencies": { "react": "^19.1.0" } }\n' };

export const staleVersion: Rule = {
  name: 'stale/version',
  summary: 'The instructions state a version that the manifest contradicts',
  severity: 'warn',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.staleReferences,
  why: 'The agent writes for the version that it is told of, with the calls and habits of that version.',
  limits:
    'It reads manifests, not lock files, and reports only what all of them rule out. A difference in the minor version is a note. A sentence about the past, the future or what is supported is passed over.',
  examples: () => [
    {
      bad: { ...MANIFEST, 'CLAUDE.md': 'The desk is built on React 17.\n' },
      at: 'CLAUDE.md:1',
      good: { ...MANIFEST, 'CLAUDE.md': 'The desk is built on React 19.\n' },
    },
  ],
  *check(subject) {
    const documents = checkedDocuments(subject);
    for (const file of documents.files) {
      for (const { cited, name, path, version, isMajor } of contradictedVersions(subject.workspace, file)) {
        if (!documents.isRead(file, cited) || (!isMajor && documents.isPointedTo(file))) continue;
        yield {
          at: file,
          range: { start: cited.start, end: cited.end },
          message: `${path} has ${name} ${version}, not ${file.slice(cited)}`,
          help: 'Correct the number, or leave it out: the agent can read the manifest.',
          key: `${name} ${file.slice(cited)}`,
          severity: isMajor ? undefined : 'info',
        };
      }
    }
  },
};
