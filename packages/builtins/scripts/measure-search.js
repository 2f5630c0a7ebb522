// Prints the median processor time of whole searches of a folder, which other load distorts less than wall time.
// node --conditions=@pi-host/source packages/builtins/scripts/measure-search.js FOLDER
import { createTestHost } from "@pi-host/core/testing";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { activateTools } from "../src/tools/index.ts";

const RUNS = 5;
/** None of them matches, so none ends early. */
const SEARCHES = [
  ["find", { pattern: "*.absent" }],
  ["grep", { pattern: "absent_from_every_file" }],
  ["grep", { pattern: "struct \\w+_absent\\b", ignoreCase: true }],
  ["grep", { pattern: "absent_call\\([^)]*\\)" }],
];

const host = createTestHost({ cwd: process.argv[2] });
await host.activate((pi) => activateTools(pi, DEFAULT_LIMITS));
for (const [tool, input] of SEARCHES) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = process.cpuUsage();
    const { text } = await host.callTool(tool, input);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
    if (text !== "No matches.") throw new Error(text);
  }
  console.log(`${Math.round(times.sort((a, b) => a - b)[RUNS >> 1])} ms\t${tool} ${JSON.stringify(input)}`);
}
await host.close();
