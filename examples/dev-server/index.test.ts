import { once } from "node:events";
import { createServer } from "node:net";
import { ProcessScope } from "@pi-host/core";
import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

const cwd = process.cwd();

async function settingsFor(script) {
  await using probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  return { [cwd]: { command: [process.execPath, "-e", script, `${port}`], url: `http://127.0.0.1:${port}` } };
}

test("turns wait for one server, which ends with the last session", async () => {
  const settings = await settingsFor("http.createServer((_, out) => out.end()).listen(process.argv[1], '127.0.0.1')");
  const { url } = settings[cwd];
  const scope = new ProcessScope();
  await using first = createTestHost({ cwd, settings, scope });
  await using second = createTestHost({ cwd, settings, scope });
  await first.activate(activate);
  await second.activate(activate);

  expect((await second.nextTurn()).promptSections).toEqual([expect.stringContaining(url)]);
  await first.close();
  expect((await fetch(url)).status).toBe(200);
  await second.close();
  await expect(fetch(url)).rejects.toThrow();
});

test("a server that ends at once is reported, and the turn goes on", async () => {
  await using host = createTestHost({ cwd, settings: await settingsFor("process.exit(3)") });
  await host.activate(activate);

  expect((await host.nextTurn()).promptSections).toEqual([]);
  expect(host.notices[0].text).toContain("ended with code 3");
});
