import type { PermissionRules, ProcessScope, TraceRecord } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import type { HarnessLimits } from "../limits.ts";
import type { Env } from "./home.ts";

/** What holds for every session of a process. */
export interface HarnessEnvironmentOptions {
  /** Defaults to `$PI_HOST_HOME`, else `~/.pi-host`. */
  readonly home?: string;
  /** Defaults to this process's environment. */
  readonly env?: Env;
  /** `PROVIDER/ID`. It overrides the settings, but not a choice made in a session. */
  readonly model?: string;
  /** Extension files or package folders to load as well. */
  readonly extensionPaths?: readonly string[];
  /** Reloads a session's extensions, between prompts, when one of `extensionPaths` or a linked one is saved. */
  readonly watchExtensions?: boolean;
  /** Extensions that the program itself brings. They load after the built-in ones and before all others. */
  readonly extensions?: readonly ExtensionSource[];
  /** Leaves only the built-in extensions, `extensions` and `extensionPaths`. */
  readonly noExtensions?: boolean;
  /** Trusts every project without asking or remembering. */
  readonly trustProject?: boolean;
  /** Patterns of tool names to remove, on top of those in the settings. */
  readonly removeTools?: readonly string[];
  /** Permission rules, on top of those in the settings. */
  readonly permissions?: PermissionRules;
  /** Values for the flags that extensions written for Pi register. */
  readonly flags?: Readonly<Record<string, string | boolean>>;
  /** The program's version, which providers see. */
  readonly version?: string;
  /** The folder of the command's `package.json`. The extensions installed with it are loaded. */
  readonly hostPackageDir?: string;
  /** Receives every call of a hook's handler, in every session, without secrets. It must not throw. */
  readonly trace?: (record: TraceRecord & { readonly sessionId: string }) => void;
  /** Overrides the defaults and the settings. */
  readonly limits?: Partial<HarnessLimits>;
}

/** The options with their defaults filled in. */
export interface Setup extends HarnessEnvironmentOptions {
  readonly home: string;
  readonly piHome: string;
  readonly env: Env;
  readonly version: string;
  readonly scope: ProcessScope;
  /** The names of extensions that count as found and are not started. */
  readonly leftOut?: readonly string[];
}

/** The folders that a session works in, and the home folder. All are absolute. */
export interface Folders {
  readonly cwd: string;
  readonly additionalDirectories: readonly string[];
  readonly home: string;
}
