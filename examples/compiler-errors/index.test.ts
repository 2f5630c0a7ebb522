import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestHost } from "@pi-host/core/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { exec } from "../support/exec.ts";
import { activate } from "./index.ts";

test("an edit that breaks the build is told so, and any other is left alone", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "compiler-errors-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const settings = { command: [process.execPath, "--check", "main.js"], endings: [".js"] };
  await using host = createTestHost({ cwd, settings, bridge: { exec } });
  await host.activate(activate);
  await host.activate((pi) => {
    pi.registerTool({
      name: "save",
      description: "Saves a file.",
      parameters: z.object({ path: z.string(), text: z.string() }),
      effects: ({ path }) => ({ writes: [path] }),
      execute(_id, { path, text }) {
        writeFileSync(join(cwd, path), text);
        return { content: [{ type: "text", text: "Saved." }] };
      },
    });
  });
  const save = async (path, text) => (await host.callTool("save", { path, text })).text;

  expect(await save("main.js", "let a = 1;")).toBe("Saved.");
  expect(await save("main.js", "let a = ;")).toMatch(/^Saved\.\s+The compiler now reports:.*SyntaxError/s);
  expect(await save("notes.txt", "")).toBe("Saved.");
});
