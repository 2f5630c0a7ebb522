import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { wrapCommandWithSandboxLinux } from "@anthropic-ai/sandbox-runtime/dist/sandbox/linux-sandbox-utils.js";
import { isInside } from "@pi-host/support/paths";
import { FOLDERS, type Mounts, SCRIPT_VARIABLE } from "./messages.ts";

const SHELL = "/bin/sh";
const NOBODY = 65_534;
const STAND_IN_FOLDER = "folder";
const COMMAND = `eval "unset ${SCRIPT_VARIABLE}; $${SCRIPT_VARIABLE}"`;
const JAVA_AGENT = join(import.meta.dirname, "vendor/java-proxy-agent/srt-proxy-agent.jar");

interface Programs {
  readonly bwrapPath?: string;
  readonly socatPath?: string;
}

/**
 * What takes a hidden path's place: it cannot be opened, but has the same kind, size and time. The library's own mask is
 * a device or an empty folder. `git add -A` fails on the first if it is tracked, and records the second as a deletion.
 */
function standInFor(path: string, store: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const [seconds, mode] = [Math.floor(stats.mtimeMs / 1000), stats.isDirectory() ? 0 : stats.mode & 0o100];
  const standIn = join(store, stats.isDirectory() ? STAND_IN_FOLDER : `${stats.size}-${seconds}-${mode}`);
  if (existsSync(standIn)) return standIn;
  if (stats.isDirectory()) mkdirSync(standIn);
  else {
    writeFileSync(standIn, "");
    truncateSync(standIn, stats.size);
    utimesSync(standIn, seconds, seconds);
  }
  chmodSync(standIn, mode);
  // Root keeps its powers in the sandbox, but only over the files of the one user that exists there.
  if (process.geteuid?.() === 0) chownSync(standIn, NOBODY, NOBODY);
  return standIn;
}

/** One step below the library's manager, which would add writable folders that all sessions share, and has no stand-ins. */
function onLinux(mounts: Mounts, store: string, programs: Programs): Parameters<typeof wrapCommandWithSandboxLinux>[0] {
  const { writable, readOnly, hidden, readable, tracked = [] } = mounts;
  const opened = [...writable, ...readable];
  // Any other file becomes a device, which Vite and its like pass over, where a file that they cannot read stops them.
  const needsStandIn = (path: string): boolean =>
    tracked.includes(path) ||
    (statSync(path, { throwIfNoEntry: false })?.isDirectory() === true &&
      !opened.some((inner) => isInside(path, inner)));
  const masked = hidden.filter(needsStandIn);
  return {
    ...programs,
    command: COMMAND,
    binShell: SHELL,
    needsNetworkRestriction: true,
    httpSocketPath: SandboxManager.getLinuxHttpSocketPath(),
    socksSocketPath: SandboxManager.getLinuxSocksSocketPath(),
    proxyAuthToken: SandboxManager.getProxyAuthToken(),
    javaAgentJarPath: JAVA_AGENT,
    readConfig: {
      denyOnly: [],
      literalDenyOnly: hidden.filter((path) => !masked.includes(path)),
      literalAllowWithinDeny: [...readable],
    },
    writeConfig: {
      allowOnly: [],
      literalAllowOnly: [...writable],
      // For a path that is not there, it would make a stub in the project.
      denyWithinAllow: readOnly.filter((path) => existsSync(path)),
      // Here this only turns off the library's own list of files, and its TMPDIR.
      allowByDefault: true,
    },
    maskedFileStoreDir: store,
    maskedFileBinds: masked.flatMap((realPath) => {
      const fakePath = standInFor(realPath, store);
      return fakePath ? { realPath, fakePath } : [];
    }),
  };
}

function onMacOS(commandId: string, { writable, readOnly, hidden, readable }: Mounts): Promise<string> {
  const literal = (paths: readonly string[]) => paths.map((path) => ({ path, literal: true as const }));
  const filesystem = {
    allowWrite: literal(writable),
    denyWrite: literal([...readOnly, ...hidden.filter((path) => !writable.some((inner) => isInside(path, inner)))]),
    denyRead: literal(hidden),
    allowRead: literal([...readable, ...writable.filter((inner) => hidden.some((path) => isInside(path, inner)))]),
  };
  return SandboxManager.wrapWithSandbox(COMMAND, SHELL, { filesystem }, undefined, { commandId });
}

/** Gives the function that makes the shell line which runs `SCRIPT_VARIABLE` confined. An id is 24 hexadecimal digits. */
export function createWrapper(folder: string, programs: Programs): (id: string, mounts: Mounts) => Promise<string> {
  let last: { key: string; id: string; line: string } | undefined;
  return async (id, mounts) => {
    if (process.platform === "darwin") return onMacOS(id, mounts);
    const parameters = onLinux(mounts, join(folder, FOLDERS.standIns), programs);
    // The library starts a program for each line that it makes, and most commands need the line of the last.
    const key = JSON.stringify(parameters);
    if (last?.key !== key)
      last = { key, id, line: await wrapCommandWithSandboxLinux({ ...parameters, commandId: id }) };
    return `exec ${last.line.replaceAll(btoa(last.id), btoa(id))}`;
  };
}

/** Removes the session's folder. */
export function removeAll(folder: string): void {
  // Whoever is not root cannot list it, which `rmSync` would try.
  const unlistable = join(folder, FOLDERS.standIns, STAND_IN_FOLDER);
  if (existsSync(unlistable)) rmdirSync(unlistable);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
