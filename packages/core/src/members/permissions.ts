import { resolve } from "node:path";
import { isRecord } from "@pi-host/support/json";
import * as z from "zod";
import type { PermissionsAPI } from "../api/permissions.ts";
import type { TriedCall } from "../bridge/harness-bridge.ts";
import { type DeclaredEffects, declaredEffectsSchema } from "../data/effects.ts";
import type { ToolUse } from "../data/permissions.ts";
import type { Extension } from "../host/extension.ts";
import { currentFolder } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import type { Registries } from "../registries/registries.ts";
import { check, expectArgument } from "../support/schema.ts";
import { tryCall } from "../tools/admission.ts";

const list = z.array(z.string()).optional();
const rulesSchema = z.strictObject({ allow: list, ask: list, deny: list });

type Tried = ToolUse | { readonly effects: DeclaredEffects };

/** The members about permission rules. The host keeps the rules and reads them. */
export function permissionMembers(extension: Extension, { tools }: Registries): PermissionsAPI {
  const { lifetime, name, identity, session } = extension;
  const { bridge } = session;

  /** What the extension would do itself, or a call of a tool that the session lacks. */
  const withoutTool = (use: ToolUse, declaredEffects?: DeclaredEffects): TriedCall => ({
    toolName: use.toolName,
    input: use.input,
    cwd: currentFolder(extension),
    declaredEffects,
    annotations: {},
    believed: true,
    actsOnlyThroughTools: false,
    owner: identity,
    callers: [],
  });

  /** Nothing when there is no such tool. */
  async function read(member: string, call: Tried): Promise<TriedCall | undefined> {
    const usage = `${member} takes { toolName, input } or { effects }`;
    expectArgument(typeof call === "object" && call !== null, usage);
    if (!("toolName" in call)) {
      const effects = check(declaredEffectsSchema, call.effects, "invalid_argument", usage);
      return withoutTool({ toolName: "", input: {} }, effects);
    }
    expectArgument(typeof call.toolName === "string" && isRecord(call.input), usage);
    const known = tools.all.find((tool) => tool.name.toLowerCase() === call.toolName.toLowerCase());
    const tool = tools.findActive(call.toolName) ?? (known && tools.findActive(known.name));
    return tool && tryCall(tool, call.input, lifetime.signal);
  }

  return {
    addPermissionRules(given, options) {
      const rules = check(rulesSchema, given, "invalid_argument", "The rules of addPermissionRules");
      const source = String(options?.source ?? `the extension ${name}`);
      const folder = options?.folder === undefined ? undefined : resolve(bridge.cwd, options.folder);
      return lifetime.own(() => offering(bridge, "permissions").addPermissionRules(rules, source, folder));
    },
    reportMissingGuard(problem) {
      expectArgument(typeof problem === "string" && problem.trim() !== "", "reportMissingGuard takes a sentence");
      const text = `${name}: ${extension.session.forUser(problem)}`;
      return lifetime.own(() => offering(bridge, "permissions").reportMissingGuard(text));
    },
    getPermissionRules: () => bridge.permissions?.getPermissionRules() ?? [],
    forgetPermissionRule: async (rule) => bridge.permissions?.forgetPermissionRule(String(rule)) ?? false,
    async checkPermission(call) {
      const host = offering(bridge, "permissions");
      const tried = await read("checkPermission", call);
      if (tried) return host.checkPermission(tried);
      return { decision: "deny", reason: `There is no tool named ${(call as ToolUse).toolName}.` };
    },
    async matchesPermissionRule(rule, call) {
      expectArgument(typeof rule === "string", "matchesPermissionRule takes a rule and a call");
      const host = offering(bridge, "permissions");
      const tried = await read("matchesPermissionRule", call);
      return host.matchesPermissionRule(rule, tried ?? withoutTool(call as ToolUse));
    },
    addReadablePath(path) {
      expectArgument(typeof path === "string" && path !== "", "addReadablePath takes a path");
      // A host without rules asks about no path.
      return lifetime.own(() => bridge.permissions?.addReadablePath(resolve(bridge.cwd, path)) ?? (() => {}));
    },
    getReadPermission(path) {
      const cwd = currentFolder(extension);
      return bridge.permissions?.getReadPermission(resolve(cwd, path), cwd) ?? "allow";
    },
    async getGuardedFiles(options) {
      const cwd = options?.cwd ?? ".";
      expectArgument(typeof cwd === "string", "getGuardedFiles takes a folder as cwd");
      return offering(bridge, "permissions").getGuardedFiles(resolve(currentFolder(extension), cwd), lifetime.signal);
    },
  };
}
