import { spawnSync } from "node:child_process";

const IN_NEW_NETWORK = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

/** Whether this system lets a program have a network of its own, with nothing but loopback. */
export function canIsolate(): boolean {
  return spawnSync("unshare", [...IN_NEW_NETWORK, "true"]).status === 0;
}

/** Runs this program again in such a network, with `more` arguments. Gives its exit code. */
export function rerunIsolated(more: readonly string[]): number {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1), ...more];
  return spawnSync("unshare", [...IN_NEW_NETWORK, ...command], { stdio: "inherit" }).status ?? 1;
}
