import { statSync } from "node:fs";
import type { Scratch } from "../scratch.ts";
import type { Editor } from "./editor.ts";

/** How one editor differs from a client that does everything that the protocol allows. */
export interface Profile {
  clientInfo?: { name: string; version: string };
  capabilities?: object;
  /** Whether it ignores this frame while it waits for no prompt and no replay. */
  dropsWhileIdle?(frame): boolean;
  /** What it puts before the user's words in a session's first prompt. */
  firstBlocks?: object[];
  handlers?(scratch: Scratch, editor: Editor): Record<string, (params) => unknown>;
}

const FILES = { fs: { readTextFile: true, writeTextFile: true } };

const isTranscript = (frame) => /_chunk$|^tool_call/.test(frame.params?.update?.sessionUpdate ?? "");
const withLf = (text: string) => text.replaceAll("\r\n", "\n");

/** Saves a buffer with the line endings that its file has. */
function save(scratch: Scratch, path: string, text: string) {
  const isDos = scratch.exists(path) && scratch.read(path).includes("\r\n");
  scratch.write(path, isDos ? text.replaceAll("\n", "\r\n") : text);
}

/** Neovim with CodeCompanion. It reads the disk, and writes through a buffer where the file has one. */
const neovim: Profile = {
  clientInfo: { name: "CodeCompanion.nvim", version: "1.0.0" },
  capabilities: FILES,
  dropsWhileIdle: (frame) => isTranscript(frame) || frame.method === "session/request_permission",
  firstBlocks: [{ type: "text", text: "Sharing `.rules`:\n\n---\nPrefer small functions.\n---" }],
  handlers: (scratch, { buffers }) => ({
    "fs/read_text_file": ({ path }) => ({ content: scratch.exists(path) ? withLf(scratch.read(path)) : "" }),
    "fs/write_text_file": ({ path, content }) => {
      // A buffer takes the text as lines, and each is saved with a newline after it.
      if (buffers.has(path)) save(scratch, path, `${content}\n`);
      else scratch.write(path, content);
      return null;
    },
  }),
};

/** Emacs with agent-shell. Before it serves a buffer whose file has changed, it asks a user who never answers. */
const emacs: Profile = {
  clientInfo: { name: "agent-shell", version: "0.48.1" },
  capabilities: FILES,
  dropsWhileIdle: isTranscript,
  handlers: (scratch, editor) => {
    const { "fs/read_text_file": read } = editor.handlers();
    const visitedAt = new Map<string, number>();
    const isStale = (path: string) => visitedAt.has(path) && visitedAt.get(path) !== statSync(path).mtimeMs;
    return {
      "fs/read_text_file": (params) =>
        isStale(params.path) ? new Promise(() => {}) : { content: withLf(read(params).content) },
      "fs/write_text_file": ({ path, content }) => {
        if (isStale(path)) return new Promise(() => {});
        save(scratch, path, content);
        editor.buffers.set(path, content);
        visitedAt.set(path, statSync(path).mtimeMs);
        return null;
      },
    };
  },
};

/** Zed, as `scripts/check-zed` finds it. Its buffers have LF, whatever the file has. */
const zed: Profile = {
  clientInfo: { name: "zed", version: "0.226.4" },
  capabilities: { ...FILES, terminal: true, _meta: { terminal_output: true, "terminal-auth": true } },
  handlers: (scratch, editor) => {
    const { "fs/read_text_file": read } = editor.handlers();
    return {
      "fs/read_text_file": (params) => ({ content: withLf(read(params).content) }),
      "fs/write_text_file": ({ path, content }) => {
        save(scratch, path, withLf(content));
        editor.buffers.delete(path);
        return {};
      },
    };
  },
};

export const PROFILES = { neovim, emacs, zed };
export type ProfileName = keyof typeof PROFILES;
