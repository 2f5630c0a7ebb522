import { agent, client } from "@agentclientprotocol/sdk";
import { expect, test } from "vitest";
import { Channel } from "../src/acp/client/channel.ts";

test("an editor that does not answer fails the request, which is withdrawn", async () => {
  const withdrawn = Promise.withResolvers();
  const editor = client().onRequest("fs/read_text_file", ({ signal }) => {
    signal.addEventListener("abort", withdrawn.resolve);
    return new Promise(() => {});
  });
  await agent().connectWith(editor, async (context) => {
    const channel = new Channel(context, () => "session", 10);
    await expect(channel.call("fs/read_text_file", { path: "/a.txt" })).rejects.toThrow(
      "did not answer fs/read_text_file",
    );
    await withdrawn.promise;
  });
});
