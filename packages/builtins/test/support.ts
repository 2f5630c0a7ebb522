import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createTestHost } from "@pi-host/core/testing";
import { onTestFinished } from "vitest";
import { DEFAULT_LIMITS } from "../src/limits.ts";

/** A real folder with these files, removed after the test. */
export function createFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "builtins-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name = ".") => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    root,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    bytes: (name) => readFileSync(path(name)),
    has: (name) => existsSync(path(name)),
  };
}

async function writeToDisk(path, text) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** An editor whose open buffers never follow the disk by themselves. */
export function createEditor({ savesOnWrite = true } = {}) {
  const buffers = new Map();
  return {
    buffers,
    readFile: async (path) => buffers.get(path) ?? readFile(path, "utf8"),
    async writeFile(path, text) {
      buffers.set(path, text);
      if (savesOnWrite) await writeToDisk(path, text);
    },
  };
}

/** Starts one built-in extension on the real disk, in `folder` or in a new one with `files`. */
export async function start(activate, { files, folder = createFolder(files), limits, bridge, env, ...options } = {}) {
  const host = createTestHost({
    cwd: folder.root,
    env: { HOME: folder.path("user"), ...env },
    bridge: {
      home: folder.path("home"),
      readFile: (path) => readFile(path, "utf8"),
      writeFile: writeToDisk,
      ...bridge,
    },
    ...options,
  });
  onTestFinished(() => host.close());
  await host.activate((pi) => activate(pi, { ...DEFAULT_LIMITS, ...limits }), { name: "builtin", builtin: true });
  return { ...host, folder };
}

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
export const LATIN1 = Buffer.from("café = 1\nother = 2\n", "latin1");
export const text = (value) => ({ content: [{ type: "text", text: value }] });
