import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createTestHost, type TestHostOptions } from "@pi-host/core/testing";
import { activate } from "../../../packages/pi-mcp/src/index.ts";
import type { Scratch } from "../../support/index.ts";

interface Options extends TestHostOptions {
  servers?: object[];
  /** Extensions that load before pi-mcp. */
  before?: ((pi) => unknown)[];
}

/** pi-mcp's source in the real plugin host, in this process. Closing it fails when a timer, socket or process is left. */
export async function openHost(scratch: Scratch, { servers = [], before = [], ...options }: Options = {}) {
  const dataDir = join(scratch.home, "data", "pi-mcp");
  mkdirSync(dataDir, { recursive: true });
  const host = createTestHost({
    cwd: scratch.project,
    clientMcpServers: servers,
    ...options,
    // Patient by default, so that a busy machine changes no outcome.
    settings: { ...options.settings, limits: { barrierMs: 50_000, probeMs: 20_000, ...options.settings?.limits } },
    env: { ...scratch.env, ...options.env },
    bridge: { home: scratch.home, dataDir: () => dataDir, ...options.bridge },
  });
  scratch.defer(() => host.close());
  for (const extension of before) await host.activate(extension);
  await host.activate(activate, { name: "pi-mcp" });
  return Object.assign(host, {
    /** The tools of the next turn, declared or deferred. */
    async tools() {
      await host.nextTurn();
      return host.host.tools.filter((tool) => tool.active);
    },
    async toolNames() {
      return (await this.tools()).map((tool) => tool.name);
    },
    noticeTexts: () => host.notices.map((notice) => notice.text),
    /** Runs `/mcp`, and gives its answer. */
    async mcp(args = "") {
      await host.runCommand("mcp", args);
      return host.replies.at(-1);
    },
  });
}

export const remote = (name: string, url: string, more = {}) => ({
  name,
  transport: "http",
  url,
  headers: {},
  ...more,
});

/** A user who agrees to open the page, in a browser that follows its redirects. */
export const browser = {
  async openUrl({ url }) {
    await (await fetch(url)).text();
    return true;
  },
};
