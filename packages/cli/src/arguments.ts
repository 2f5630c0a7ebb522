import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { UsageError } from "./exit-codes.ts";

/** The options that `acp` and `run` share. */
export const HOST_OPTIONS = {
  model: { type: "string" },
  extension: { type: "string", short: "e", multiple: true },
  "no-extensions": { type: "boolean" },
  "trust-project": { type: "boolean" },
  "remove-tools": { type: "string", multiple: true },
  flag: { type: "string", multiple: true },
} as const satisfies ParseArgsOptionsConfig;

export type Arguments<Options extends ParseArgsOptionsConfig> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

/** Reads a command line that may have up to `maxPositionals` words beside its options. */
export function parseArguments<const Options extends ParseArgsOptionsConfig>(
  args: string[],
  options: Options,
  maxPositionals: number,
): Arguments<Options> {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    const extra = parsed.positionals[maxPositionals];
    if (extra !== undefined) throw new Error(`Unexpected argument '${extra}'`);
    return parsed;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
