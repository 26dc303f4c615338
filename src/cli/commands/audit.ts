import { version } from '../../../package.json';
import { createParser } from '../parser';

export function run(args: string[]): never {
  return createParser('audit').version(version).parse(args, { from: 'user' }).help();
}
