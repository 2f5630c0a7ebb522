import { RequestError } from "@agentclientprotocol/sdk";
import { NOT_FOUND } from "../errors.ts";
import type { Channel } from "./channel.ts";

export async function readThroughEditor(channel: Channel, path: string): Promise<string> {
  try {
    return (await channel.call("fs/read_text_file", { path })).content;
  } catch (error) {
    if (!(error instanceof RequestError && error.code === NOT_FOUND)) throw error;
    throw Object.assign(new Error(`No such file: ${path}`), { code: "ENOENT" });
  }
}

export async function writeThroughEditor(channel: Channel, path: string, content: string): Promise<void> {
  await channel.call("fs/write_text_file", { path, content });
}
