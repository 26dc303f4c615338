import { Command } from 'commander';
import { describeError } from '../../src/errors';
import { clone, GITHUB } from './clone';
import { LIST, readRepositories } from './repositories';

/** Goes on after a failure, so that one repository that has vanished does not hold back the others. */
function cloneAll(corpus: string, { list, base }: { list: string; base: string }): number {
  let exitCode = 0;
  for (const repository of readRepositories(list)) {
    try {
      console.log(`${repository.repo}: ${clone(corpus, repository, base)}`);
    } catch (error) {
      console.error(`${repository.repo}: ${describeError(error)}`);
      exitCode = 1;
    }
  }
  return exitCode;
}

const parser = new Command('corpus')
  .description('Clones each repository of the corpus at its commit, as FOLDER/owner+name')
  .argument('<folder>', 'where to put them')
  .option('--list <file>', 'the table of repositories', LIST)
  .option('--base <url>', 'what comes before owner/name in the git URL', GITHUB)
  .parse();

try {
  process.exitCode = cloneAll(parser.args[0] as string, parser.opts());
} catch (error) {
  console.error(`corpus: ${describeError(error)}`);
  process.exitCode = 2;
}
