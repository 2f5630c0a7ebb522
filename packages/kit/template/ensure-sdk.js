// sdk/ is not committed. This has pi-host write it in a fresh clone, and again when pi-host has moved.
import { spawnSync } from "node:child_process";

const isReady = await import("@pi-host/harness/testing").catch(() => false);
if (!isReady && spawnSync("pi-host ext init --update", { shell: true, stdio: "inherit" }).status !== 0) {
  console.error("The tests and the types come from pi-host. Install it, so that `pi-host` is on the PATH.");
  process.exitCode = 1;
}
