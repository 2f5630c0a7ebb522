import { realpathSync } from "node:fs";
import { type Activate, type ExtensionAPI, untilAborted } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import type { Candidate } from "../discovery/candidates.ts";
import { DEFAULT_HARNESS_LIMITS, type HarnessLimits } from "../limits.ts";
import type { PiHost } from "../pi-compat/host.ts";
import { type CodeVersion, codeVersionOf } from "./code-version.ts";
import { importExtension } from "./importer.ts";
import { reachableFiles } from "./reachable-files.ts";

/** What loading an extension needs. */
export interface LoadContext {
  readonly home: string;
  /** The session behind the members that only Pi's API has. Without it they answer as an empty session would. */
  readonly piHost?: PiHost;
  readonly limits?: HarnessLimits;
  /** Stops the activation's clock while the code is imported. */
  offTheClock?<Value>(work: () => Promise<Value>): Promise<Value>;
  /** Runs before any of the extension's code. It throws to refuse it. */
  verify?(): Promise<void>;
}

function importInTime(name: string, entry: string, version: CodeVersion, context: LoadContext, signal: AbortSignal) {
  const { home, limits = DEFAULT_HARNESS_LIMITS, offTheClock = (work) => work() } = context;
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(
    () => reject(new Error(`its import did not finish within ${limits.importMs / 1000} s`)),
    limits.importMs,
  );
  const imported = untilAborted(Promise.race([importExtension(name, entry, version, home), late]), signal);
  return offTheClock(() => imported).finally(() => clearTimeout(timer));
}

/** An extension whose agents would pass no rule and no gate starts only if the user has named it in the settings. */
async function mayStartForPi(
  pi: ExtensionAPI,
  { name, entries }: Candidate,
  version: CodeVersion,
  context: LoadContext,
) {
  const { inspectPiCode } = await import("../pi-compat/own-agents.ts");
  const { runsOwnAgents, guardsCalls } = inspectPiCode(version, () => reachableFiles(entries));
  if (!runsOwnAgents || !context.piHost || context.piHost.settings.unguardedExtensions.includes(name)) return true;
  const problem = `Extension ${name} is not started, because it runs agents of its own, whose calls would pass no rule, \
mode or gate. The built-in tool task runs subagents that do. To start it all the same, add "${name}" to \
"unguardedExtensions" in the settings.`;
  pi.notify(problem, "warning");
  if (guardsCalls) pi.reportMissingGuard(problem);
  return false;
}

async function activateModules(pi: ExtensionAPI, candidate: Candidate, version: CodeVersion, context: LoadContext) {
  for (const entry of candidate.entries) {
    const module = await importInTime(candidate.name, entry, version, context, pi.signal);
    const fallback = module.default as { activate?: unknown } | undefined;
    const activate = module.activate ?? fallback?.activate;
    if (typeof activate === "function") {
      await (activate as Activate)(pi);
    } else if (typeof fallback === "function") {
      // Pi's extensions are default exports, so those also get the rest of Pi's API.
      if (!(await mayStartForPi(pi, candidate, version, context))) return;
      const { createPiAPI } = await import("../pi-compat/api.ts");
      await (fallback as Activate)(await createPiAPI(pi, candidate.name, context.piHost));
    } else {
      throw new Error(`${entry} exports no activate(pi) function`);
    }
  }
}

/** Makes a found extension ready for `ExtensionHost.activate`. Nothing is imported before that. */
export function toSource(candidate: Candidate, context: LoadContext): ExtensionSource {
  const { name, path, manifest, problem } = candidate;
  const identity = {
    name,
    source: path,
    required: candidate.required ?? manifest?.required,
    sandboxed: manifest?.permissions !== undefined,
  };
  try {
    if (problem) throw new Error(problem);
    const version = codeVersionOf(candidate);
    const activate: Activate = async (pi) => {
      await context.verify?.();
      if (manifest?.hostRange !== undefined) {
        const misfit = (await import("../discovery/host-range.ts")).hostRangeProblem(manifest);
        if (misfit) throw new Error(misfit);
      }
      // As in Node, a module's imports are looked up from its real place. pnpm keeps a package's dependencies there.
      const entries = candidate.entries.map((entry) => realpathSync(entry));
      if (!manifest?.permissions) return activateModules(pi, { ...candidate, entries }, version, context);
      const { activateSandboxed } = await import("@pi-host/sandbox");
      const { sandboxCpuMs: cpuMs, sandboxMemoryBytes: memoryBytes } = context.limits ?? DEFAULT_HARNESS_LIMITS;
      const extension = { name, dir: path, entries, permissions: manifest.permissions };
      await activateSandboxed(pi, extension, { cpuMs, memoryBytes });
    };
    return { ...identity, codeVersion: version.mark, activate };
  } catch (error) {
    return { ...identity, activate: () => Promise.reject(error) };
  }
}
