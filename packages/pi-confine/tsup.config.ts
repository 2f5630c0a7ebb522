import { chmodSync, cpSync } from "node:fs";
import { bundle } from "../../scripts/build/bundle.ts";

const LIBRARY = "node_modules/@anthropic-ai/sandbox-runtime";
const PROGRAMS = ["vendor/seccomp/arm64/apply-seccomp", "vendor/seccomp/x64/apply-seccomp"];

const options = bundle({ entry: { index: "src/index.ts", runtime: "src/runtime/main.ts" } });

export default {
  ...options,
  async onSuccess(): Promise<void> {
    // The library looks for these beside its own code.
    for (const file of [...PROGRAMS, "vendor/java-proxy-agent/srt-proxy-agent.jar"]) {
      cpSync(`${LIBRARY}/${file}`, `dist/${file}`);
    }
    for (const file of PROGRAMS) chmodSync(`dist/${file}`, 0o755);
    if (typeof options.onSuccess === "function") await options.onSuccess();
  },
};
