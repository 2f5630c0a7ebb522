import { readFile, writeFile } from "node:fs/promises";
import { RequestError } from "@agentclientprotocol/sdk";
import { NOT_FOUND } from "../errors.ts";
import type { Channel } from "./channel.ts";

// While extensions activate, the editor is still waiting to learn of the session, so only the disk can answer.

export async function readThroughEditor(channel: Channel, path: string): Promise<string> {
  if (!channel.isRegistered) return readFile(path, "utf8");
  try {
    return (await channel.call("fs/read_text_file", { path })).content;
  } catch (error) {
    if (!(error instanceof RequestError && error.code === NOT_FOUND)) throw error;
    throw Object.assign(new Error(`No such file: ${path}`), { code: "ENOENT" });
  }
}

export async function writeThroughEditor(channel: Channel, path: string, content: string): Promise<void> {
  if (!channel.isRegistered) return writeFile(path, content);
  await channel.call("fs/write_text_file", { path, content });
}
