import type { Writable } from "node:stream";
import { Answer, type Reporter } from "./reporter.ts";

const FORMAT_VERSION = 1;

/** `--json`: one event a line, between a `start` and a `result` or `error`. */
export function createJsonReporter(stdout: Writable): Reporter {
  const answer = new Answer();
  const print = (event: object): void => void stdout.write(`${JSON.stringify(event)}\n`);
  print({ type: "start", version: FORMAT_VERSION });
  return {
    update(update) {
      answer.take(update);
      print(update);
    },
    notice: (notice) => print({ type: "notice", ...notice }),
    finished: (result, sessionId) => print({ type: "result", sessionId, ...result, answer: answer.text }),
    failed: (error, sessionId) => print({ type: "error", sessionId, ...error }),
  };
}
