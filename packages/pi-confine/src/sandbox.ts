import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type ExtensionAPI, errorMessage, oneLine, type SharedScope } from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { findProgram } from "@pi-host/support/programs";
import { LIMITS } from "./limits.ts";
import type { Watch } from "./new-files.ts";
import { FOLDERS, SCRIPT_VARIABLE } from "./runtime/messages.ts";
import { Runtime, type RuntimeOptions } from "./runtime/runtime.ts";

const SYSTEM_PATH = ["/usr/bin", "/bin"];
const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);
const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";

const INSTALL = "Install bubblewrap and socat, as with `sudo apt install bubblewrap socat`.";
const ADD_PROFILE =
  "AppArmor keeps bubblewrap from making user namespaces. Give it a profile, as docs/confine.md shows.";
const ALLOW_NAMESPACES =
  "bubblewrap needs unprivileged user namespaces, which a container or the kernel's settings may forbid.";

/** The trial must write where it may, and neither write nor read where it may not. */
const TRIAL = 'echo > trial && rm trial && ! cat ../secret && ! touch ../outside && echo "confined"';

/** Why there is no sandbox, and what to do about it. */
export interface Problem {
  readonly cause: string;
  readonly advice: string;
}

/** A confined command, from its start until its end has been reported. */
export interface Command {
  /** By this the runtime names it. */
  readonly id: string;
  readonly call: string;
  readonly cwd: string;
  /** The hidden and read-only paths that it started with. */
  readonly guarded: readonly string[];
  /** What the proxy has refused since the last report. */
  readonly refusedHosts: Set<string>;
  watch?: Watch;
  jobId?: string;
}

export const newCommandId = (): string => randomBytes(12).toString("hex");

function adviceForTrial(): string {
  if (process.platform !== "linux") return "A sandbox cannot start inside another.";
  const isRestricted = existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, "utf8").trim() === "1";
  return isRestricted ? ADD_PROFILE : ALLOW_NAMESPACES;
}

/** A session's sandbox. Like its jobs it outlives a reload, so it holds no `pi` of its own. */
export class Sandbox {
  readonly commands: Set<Command> = new Set();
  /** The current activation's list of hosts. */
  mayReach: RuntimeOptions["mayReach"] = async () => false;
  #programs: string[] = [];
  #runtime?: Promise<Runtime>;
  #hasWorked = false;
  readonly #signal: AbortSignal;

  constructor(scope: SharedScope) {
    this.#signal = scope.signal;
    scope.registerCleanup(() => this.#end());
  }

  /** Its path, once the trial has passed on Linux. */
  get socat(): string | undefined {
    return this.#programs[1];
  }

  /** Runs a real command in it. Once that has worked, no later failure lets a command run unconfined. */
  async try(pi: ExtensionAPI): Promise<Problem | undefined> {
    if (this.#hasWorked) return undefined;
    const missing = this.#findPrograms(pi);
    if (missing) return missing;
    try {
      await this.#runTrial(pi);
      this.#hasWorked = true;
      return undefined;
    } catch (error) {
      await this.#end();
      return { cause: oneLine(errorMessage(error), 400), advice: adviceForTrial() };
    }
  }

  /** Starts the process if there is none, or if it has ended. */
  runtime(pi: ExtensionAPI): Promise<Runtime> {
    const start = (): Promise<Runtime> => {
      this.#signal.throwIfAborted();
      const names = [...PROXY_VARIABLES, "HOME", "JAVA_TOOL_OPTIONS", "NODE_COMPILE_CACHE"];
      return Runtime.start({
        programs: this.#programs,
        env: { ...Object.fromEntries(names.map((name) => [name, pi.env(name)])), PATH: searchPath(pi) },
        mayReach: (host, port) => this.mayReach(host, port),
        onStopped: (id, what) => {
          const hosts = [...this.commands].find((command) => command.id === id)?.refusedHosts;
          if (hosts && hosts.size < LIMITS.namedStops) hosts.add(what);
        },
      });
    };
    this.#runtime = this.#runtime?.then((runtime) => (runtime.hasEnded ? start() : runtime), start) ?? start();
    return this.#runtime;
  }

  #findPrograms(pi: ExtensionAPI): Problem | undefined {
    if (process.platform === "darwin") return undefined;
    if (process.platform !== "linux") {
      return { cause: "pi-confine needs Linux or macOS", advice: "On Windows, run pi-host in WSL 2." };
    }
    const names = ["bwrap", "socat"];
    const found = names.map((name) => findProgram(name, { PATH: searchPath(pi) }));
    const missing = names.filter((_, index) => !found[index]);
    if (missing.length > 0) return { cause: `PATH has no ${missing.join(" and no ")}`, advice: INSTALL };
    this.#programs = found.map((path) => canonicalPath(path ?? ""));
    return undefined;
  }

  async #runTrial(pi: ExtensionAPI): Promise<void> {
    const runtime = await this.runtime(pi);
    const [cwd, secret] = [join(runtime.folder, FOLDERS.temporary), join(runtime.folder, "secret")];
    writeFileSync(secret, "");
    const line = await runtime.wrap(newCommandId(), { writable: [cwd], readOnly: [], hidden: [secret], readable: [] });
    const env = { [SCRIPT_VARIABLE]: TRIAL, PATH: [...SYSTEM_PATH, searchPath(pi)].join(delimiter) };
    const { stdout, stderr } = await pi.exec("/bin/sh", ["-c", line], { cwd, env, timeout: LIMITS.runtimeMs });
    if (stdout.trim() !== "confined") throw new Error(stderr.trim() || "a trial command was not confined");
  }

  async #end(): Promise<void> {
    const runtime = await this.#runtime?.catch(() => undefined);
    this.#runtime = undefined;
    await runtime?.end();
  }
}

/** PATH for what runs outside the sandbox, less the folders that a command could put a program into. */
export function searchPath(pi: ExtensionAPI): string {
  const own = [pi.cwd, ...pi.additionalDirectories].map(canonicalPath);
  const folders = pi.env("PATH")?.split(delimiter) ?? SYSTEM_PATH;
  return folders.filter((folder) => !own.some((each) => isInside(each, canonicalPath(folder)))).join(delimiter);
}
