import type { ToolContext } from "@pi-host/core";
import type PQueue from "p-queue";
import * as z from "zod";
import type { GuestExtension, Operations } from "../operation.ts";

const programArguments = z.array(z.string()).default([]);
const execOptions = z
  .object({
    timeout: z.number(),
    cwd: z.string(),
    input: z.string(),
    env: z.record(z.string(), z.string()),
    maxBuffer: z.number(),
    isForCall: z.boolean(),
    streams: z.boolean(),
  })
  .partial();

/** Programs and environment variables. */
export function programOperations({ pi, limits, grants }: GuestExtension, queue: PQueue): Operations {
  const variables = new Set<unknown>();

  return {
    exec: {
      checksTarget: true,
      task({ args, signal, emit, callScope }) {
        const program = z.string().parse(args[0]);
        grants.demand("exec", program);
        const list = programArguments.parse(args[1]);
        const { streams, isForCall, maxBuffer = limits.transferBytes, ...rest } = execOptions.parse(args[2]);
        const forCall = isForCall ? ((callScope?.ctx ?? {}) as ToolContext) : undefined;
        const options = { ...rest, forCall, signal, maxBuffer: Math.min(maxBuffer, limits.transferBytes) };
        return queue.add(() => pi.exec(program, list, { ...options, onOutput: streams ? emit : undefined }));
      },
    },

    env: {
      checksTarget: true,
      query({ args }) {
        const name = z.string().parse(args[0]);
        grants.demand("env", name);
        const value = pi.env(name);
        variables.add(value);
        return value;
      },
    },

    // The guest masks its own output. The host's list holds for the whole process, so only a variable's value may join
    // it: with any text, an extension could blank out the words of an approval question.
    redact: { query: ({ args: [value] }) => variables.has(value) && void pi.redact(value as string) },
  };
}
