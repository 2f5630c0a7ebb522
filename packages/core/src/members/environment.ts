import { resolve } from "node:path";
import { isStandardSchema } from "@pi-host/support/validation";
import { timerMs } from "@pi-host/support/waiting";
import type { EnvironmentAPI } from "../api/environment.ts";
import type { Extension } from "../host/extension.ts";
import { currentFolder } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import { check, expectArgument } from "../support/schema.ts";
import { anySignal, untilAborted } from "../support/signals.ts";
import { beforeSpawn, type Program } from "../tools/spawning.ts";
import { VERSION } from "../version.ts";

/** The members that reach the world, all through the bridge. */
export function environmentMembers(extension: Extension): EnvironmentAPI {
  const { identity, lifetime, session } = extension;
  const { bridge } = session;
  const absolute = (path: string): string => resolve(currentFolder(extension), path);
  // Work in flight ends with the extension, but a cleanup may still start some.
  const ending = (signal?: AbortSignal | null): AbortSignal | undefined =>
    lifetime.ended ? (signal ?? undefined) : anySignal(lifetime.signal, signal);

  return {
    get cwd() {
      return currentFolder(extension);
    },
    additionalDirectories: Object.freeze([...(bridge.environment?.additionalDirectories ?? [])]),
    log: extension.log,
    version: VERSION,
    get home() {
      return offering(bridge, "environment").home;
    },
    get dataDir() {
      return offering(bridge, "environment").dataDir(identity);
    },

    settings(schema) {
      expectArgument(isStandardSchema(schema), "settings takes a zod schema");
      const { value, location } = bridge.environment?.settings(identity) ?? { location: "The settings" };
      return check(schema, value ?? {}, "invalid_settings", location);
    },

    env: (name) => (bridge.environment ? bridge.environment.env(name) : process.env[name]),

    redact(value) {
      if (typeof value === "string") session.process.addSecret(value);
      return value;
    },

    readFile: async (path) => offering(bridge, "readFile")(absolute(path)),
    async writeFile(path, text) {
      expectArgument(typeof text === "string", "writeFile takes text");
      await offering(bridge, "writeFile")(absolute(path), text);
    },

    fetch(url, options) {
      const init = { ...options, signal: ending(options?.signal) };
      return bridge.fetch ? bridge.fetch(url, init) : fetch(url, init);
    },

    async exec(command, args = [], options = {}) {
      expectArgument(Array.isArray(args), "exec takes a program and an array of arguments");
      expectArgument(typeof (options.input ?? "") === "string", "exec takes text as its input");
      const { forCall, onStart, outlivesExtension, ...rest } = options;
      const exec = offering(bridge, "exec");
      const timeout = options.timeout && timerMs(options.timeout);
      const signal = outlivesExtension ? options.signal : ending(options.signal);
      let program: Program = { argv: [command, ...args], env: options.env, cwd: absolute(options.cwd ?? ".") };
      if (forCall) program = await beforeSpawn(forCall, program);
      const {
        argv: [file = "", ...list],
        env,
        cwd,
      } = program;
      onStart?.();
      return exec(file, list, { ...rest, ...(env && { env }), cwd, timeout, signal });
    },

    async trustedFiles(paths) {
      const answer = bridge.environment?.trustedFiles(paths.map(absolute)) ?? [];
      return untilAborted(answer, lifetime.signal).catch((error: unknown) => {
        if (lifetime.ended) return [];
        throw error;
      });
    },
  };
}
