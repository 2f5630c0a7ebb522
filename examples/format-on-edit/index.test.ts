import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestHost } from "@pi-host/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { exec } from "../support/exec.ts";
import { activate } from "./index.ts";

const INDENT_JSON = `const file = process.argv[1];
fs.writeFileSync(file, JSON.stringify(JSON.parse(fs.readFileSync(file)), null, 1))`;

test("a written file is formatted, and the model learns when it cannot be", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "format-on-edit-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const settings = { formatters: { ".json": [process.execPath, "-e", INDENT_JSON] } };
  await using host = createTestHost({ cwd, settings, bridge: { exec } });
  await host.activate(activate);
  const write = async (path, text) => {
    writeFileSync(join(cwd, path), text);
    const event = { toolCallId: "1", toolName: "write", input: { path }, content: [], isError: false };
    return (await host.fire("tool_result", event)).content[0]?.text;
  };

  expect(await write("good.json", "[1]")).toContain("formatted the file");
  expect(readFileSync(join(cwd, "good.json"), "utf8")).toBe("[\n 1\n]");
  expect(await write("bad.json", "[1")).toContain("SyntaxError");
  expect(await write("notes.txt", "[1")).toBeUndefined();
});
