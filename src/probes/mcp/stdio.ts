import type { JsonObject } from '../../text/json';
import { FLOODED, OUTPUT_LIMIT } from '../limits';
import { type Launch, startProgram } from '../process/start';
import {
  answerTo,
  type Connection,
  EarlyExit,
  encodeMessage,
  lineSplitter,
  messagesIn,
  resultOf,
  ServerFailure,
} from './connection';

/** Starts a server that speaks a JSON-RPC message a line. `deadline` aborts with the words for a time-out. */
export function connectStdio(launch: Launch, deadline: AbortSignal): Connection {
  const program = startProgram(launch);
  const { stdin, stdout } = program.child;
  const send = (message: JsonObject) => void stdin.write(`${encodeMessage(message)}\n`);
  const waiting = new Map<unknown, (response: JsonObject) => void>();

  const receive = (message: JsonObject) => {
    if (message.method === undefined) return waiting.get(message.id)?.(message);
    const answer = answerTo(message);
    if (answer) send(answer);
  };

  const failed = new Promise<ServerFailure>((fail) => {
    const linesOf = lineSplitter();
    let size = 0;
    stdout.setEncoding('utf8').on('data', (chunk: string) => {
      size += chunk.length;
      if (size > OUTPUT_LIMIT) fail(new ServerFailure(FLOODED));
      else for (const message of linesOf(chunk).flatMap(messagesIn)) receive(message);
    });
    deadline.addEventListener('abort', () => fail(new ServerFailure(deadline.reason, program.stderr())));
    program.ended.then(({ started, summary }) => {
      fail(started ? new EarlyExit(summary, program.stderr()) : new ServerFailure(summary));
    });
  });

  return {
    async request(method, params) {
      const id = waiting.size + 1;
      const answered = new Promise<JsonObject>((resolve) => waiting.set(id, resolve));
      send({ id, method, params });
      const outcome = await Promise.race([failed, answered]);
      if (outcome instanceof ServerFailure) throw outcome;
      return resultOf(method, outcome);
    },
    notify: async (method) => send({ method }),
    close: program.stop,
  };
}
