import { stringAt } from './collections';

let sandbox: { work?: () => unknown } | undefined;

/**
 * The result of `work`, or undefined if it takes longer than `milliseconds`.
 * Only a script's timeout can stop a regular expression that is backtracking.
 */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result | undefined {
  const vm = require('node:vm') as typeof import('node:vm');
  sandbox ??= vm.createContext({});
  sandbox.work = work;
  try {
    return vm.runInContext('work()', sandbox, { timeout: milliseconds });
  } catch (error) {
    // The error comes from the other context, where it is no instance of this one's Error.
    if (stringAt(error, 'code') === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    sandbox.work = undefined;
  }
}
