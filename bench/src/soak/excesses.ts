import { readFileSync, truncateSync } from "node:fs";
import { program, type ServerEntry, serverEntry } from "../rig/programs.ts";
import type { Scratch } from "../rig/scratch.ts";
import type { Session } from "../rig/session.ts";

const MIB = 2 ** 20;

/** Input past one limit, at its default value. */
export interface Excess {
  readonly input: string;
  /** What the user or the model must be told. */
  readonly refusal: RegExp;
  servers?(): ServerEntry[];
  prepare?(scratch: Scratch): void;
  /** Resolves to what was said, or rejects with the error response. */
  provoke(session: Session): Promise<{ text: string; stopReason: string }>;
}

const call =
  (tool: string, input: object = {}): Excess["provoke"] =>
  (session) =>
    session.prompt({ tool, input });
const anyPrompt = call("digest", { text: "" });
const serverWith =
  (...options: string[]) =>
  (): ServerEntry[] => [serverEntry("bare", options)];

const greedy =
  (permissions?: string[]) =>
  (scratch: Scratch): void => {
    const folder = "home/.pi-host/extensions/greedy";
    scratch.write(`${folder}/index.js`, readFileSync(program("greedy-extension"), "utf8"));
    scratch.write(`${folder}/package.json`, {
      name: "greedy",
      type: "module",
      pi: { extensions: ["./index.js"], permissions },
    });
  };

/** A sparse file, so that it costs no disk. */
const largeFile =
  (path: string, bytes: number) =>
  (scratch: Scratch): void =>
    truncateSync(scratch.write(path, "text\n".repeat(20_000)), bytes);

export const EXCESSES: readonly Excess[] = [
  {
    input: "An ACP message of 320 MiB",
    refusal: /at most 32 MiB/,
    provoke: (session) => session.prompt("x".repeat(320 * MIB)),
  },
  {
    input: "An MCP message of 320 MiB",
    refusal: /more than 32 MiB/,
    provoke: call("digest", { text: "", textBytes: 320 * MIB }),
  },
  {
    input: "2,560 client servers",
    refusal: /at most 256 servers/,
    servers: () =>
      Array.from({ length: 2_560 }, (_, index) => ({
        ...serverEntry("bare", [], `s${index}`),
        command: "/no/program",
      })),
    provoke: anyPrompt,
  },
  {
    input: "100,000 tools of a server",
    refusal: /first 10000 tools/,
    servers: serverWith("--tools", "100000"),
    provoke: anyPrompt,
  },
  {
    input: "5,000 prompts of a server",
    refusal: /first 500 prompts/,
    servers: serverWith("--prompts", "5000"),
    provoke: anyPrompt,
  },
  {
    input: "Server instructions of 10 MiB",
    refusal: /cut at 8000/,
    servers: serverWith("--instruction-bytes", String(10 * MIB)),
    provoke: anyPrompt,
  },
  {
    input: "A tool description of 2.5 MiB",
    refusal: /larger than 256 KiB/,
    servers: serverWith("--tools", "2", "--description-bytes", String(2.5 * MIB)),
    provoke: anyPrompt,
  },
  {
    input: "A tool schema 640 deep",
    refusal: /more than 64 deep/,
    servers: serverWith("--tools", "2", "--schema-depth", "640"),
    provoke: anyPrompt,
  },
  {
    input: "A tool result of 30 MiB",
    refusal: /result is left out/,
    provoke: call("digest", { text: "", textBytes: 30 * MIB }),
  },
  {
    input: "A server's image of 20 MiB",
    refusal: /cannot be shown here/,
    provoke: call("digest", { text: "", imageBytes: 20 * MIB }),
  },
  {
    input: "An extension's image of 8 MiB",
    refusal: /over the limit/,
    prepare: greedy(),
    provoke: call("large_image"),
  },
  { input: "A tool that calls itself", refusal: /only 8 deep/, prepare: greedy(), provoke: call("recurse") },
  {
    input: "100,000 chunks for an observer that hangs",
    refusal: /too slow for message_update/,
    prepare: greedy(),
    provoke: (session) =>
      call("stall_stream")(session).then(() => session.prompt({ chunks: new Array(100_000).fill("word ") })),
  },
  {
    input: "A model that never stops calling",
    refusal: /max_turn_requests/,
    prepare: greedy(),
    provoke: (session) => session.prompt({ endlessTool: "nothing" }),
  },
  {
    input: "Subagents that start subagents without end",
    refusal: /max_turn_requests/,
    provoke: (session) =>
      session.prompt({ endlessTool: "task", inputFor: (prompt) => ({ description: "More", prompt }) }),
  },
  {
    input: "A command that prints 1 GB",
    refusal: /left out/,
    provoke: call("bash", { command: "yes | head -c 1000000000" }),
  },
  {
    input: "A read of a 1 GB file",
    refusal: /Continue with offset/,
    prepare: largeFile("project/large.txt", 1e9),
    provoke: call("read", { path: "large.txt" }),
  },
  {
    input: "A grep with 20 million matches",
    refusal: /20,000,000 matching lines.*These are the first/s,
    prepare: (scratch) => scratch.write("project/large.txt", "text\n".repeat(20_000_000)),
    provoke: call("grep", { pattern: "text" }),
  },
  {
    input: "An edit of a 1 GB file",
    refusal: /files over 8 MB/,
    prepare: largeFile("project/large.txt", 1e9),
    provoke: call("edit", { path: "large.txt", edits: [{ oldText: "a", newText: "b" }] }),
  },
  {
    input: "An AGENTS.md of 1 GB",
    refusal: /larger than 500 KB/,
    prepare: largeFile("project/AGENTS.md", 1e9),
    provoke: anyPrompt,
  },
  {
    input: "A project extension of 5 GB",
    refusal: /not used: it is larger than 512 MiB/,
    prepare: largeFile("project/.pi/extensions/large.bin", 5e9),
    provoke: anyPrompt,
  },
  {
    input: "A script that allocates without end",
    refusal: /out of memory/i,
    provoke: call("codemode", { code: "for (const kept = []; ; ) kept.push(new Array(2 ** 20).fill(0));" }),
  },
  {
    input: "A script that calls without end",
    refusal: /limit of 5,?000 calls/,
    prepare: greedy(),
    provoke: call("codemode", { code: "for (;;) await tools.nothing({});" }),
  },
  {
    input: "A sandboxed tool that allocates without end",
    refusal: /memory/,
    prepare: greedy([]),
    provoke: call("allocate"),
  },
  { input: "A sandboxed tool that never yields", refusal: /stopped/, prepare: greedy([]), provoke: call("spin") },
  {
    input: "A sandboxed tool's result of 17 MiB",
    refusal: /at most 16 MiB/,
    prepare: greedy([]),
    provoke: call("large_result"),
  },
  {
    input: "A sandboxed tool that sets timers without end",
    refusal: /at most 4,?096/,
    prepare: greedy([]),
    provoke: call("set_timers"),
  },
];
