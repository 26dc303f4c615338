import { listAround } from '../../src/project/cited/documents';
import { checkedDocuments } from '../../src/project/stale/documents';
import { contradictedVersions } from '../../src/project/stale/versions';
import { isLatin } from '../../src/text/words';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

const LONGEST_ENTRY = 60;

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
    'It reads manifests, not lock files, and reports only what all of them rule out. A difference in the minor version is a note, and so is one in a document that the instructions only point to. A sentence about the past, the future or what is supported is passed over.',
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
        const isPointedTo = documents.isPointedTo(file);
        // A manual's sentences tell of many versions. Its short entries list what is in use.
        const isEntry = listAround(cited.block) !== undefined && cited.block.content.length <= LONGEST_ENTRY;
        if (!documents.isRead(file, cited) || (isPointedTo && !(isMajor && isEntry))) continue;
        // The words that put a version in the past are known only in English.
        if (!isEntry && !isLatin(file.text.slice(cited.end, Math.min(cited.block.end, cited.end + 4)))) continue;
        yield {
          at: file,
          range: { start: cited.start, end: cited.end },
          message: `${path} has ${name} ${version}, not ${file.slice(cited)}`,
          help: 'Correct the number, or leave it out: the agent can read the manifest.',
          key: `${name} ${file.slice(cited)}`,
          severity: isMajor && !isPointedTo ? undefined : 'info',
        };
      }
    }
  },
};
