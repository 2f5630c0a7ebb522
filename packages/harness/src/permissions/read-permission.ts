import type { PermissionMode, ReadPermission } from "@pi-host/core";
import type { FileName } from "./file-names.ts";
import { isLifted, type Policy } from "./findings.ts";
import { catcherOf } from "./matching.ts";
import { ruleTool } from "./rules/rule.ts";

/** Says for files whether the model may read them. The rules' own links are resolved once, beforehand. */
export function readPermissions(policy: Policy, mode: PermissionMode): (file: FileName) => ReadPermission {
  const { rules, places, protectedFiles } = policy;
  const caughtBy = (decision: "deny" | "ask"): ((file: FileName) => boolean) => {
    const about = rules.filter((rule) => rule.decision === decision);
    if (about.some((rule) => rule.isForAllOf(ruleTool("read", false)))) return () => true;
    const tests = about.filter(({ family, path }) => family === "read" && path).map((rule) => catcherOf(rule, places));
    return (file) => tests.some((test) => test(file));
  };
  const isDenied = caughtBy("deny");
  const isAsked = caughtBy("ask");

  return (file) => {
    if (isDenied(file)) return "deny";
    const isProtected = mode !== "allow-all" && protectedFiles.reason("read", file) !== undefined;
    if (isProtected && !isLifted({ access: "read", file }, policy)) return "protected";
    return isAsked(file) ? "ask" : "allow";
  };
}
