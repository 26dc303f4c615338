import { type Breach, type Form, type Shape, text } from './shape';

/** Rules for strings that several agents have. */

export function matching(pattern: RegExp, noun: string, example: string, mend?: Form['mend']): Shape {
  return text({ noun, example, holds: (value) => pattern.test(value), mend });
}

export function filled(): Shape {
  return matching(/./s, 'a string that is not empty', 'sample');
}

export function url(): Shape {
  return text({
    noun: 'a URL with its scheme',
    example: 'https://example.invalid/',
    holds: (value) => URL.canParse(value),
  });
}

/** A server's command is the name of one program, so a whole command line there starts nothing. */
export function commandLine({ command }: Record<string, unknown>): Breach[] {
  if (typeof command !== 'string' || !/^[\w.-]+ +\S/.test(command)) return [];
  const remedy = 'Keep only the program there, and put the rest into `args`.';
  return [{ path: ['command'], problem: 'holds arguments too', remedy, consequence: 'drops' }];
}
