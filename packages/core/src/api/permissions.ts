import type { DeclaredEffects } from "../data/effects.ts";
import type { Disposer } from "../data/extension.ts";
import type {
  GuardedFiles,
  PermissionCheck,
  PermissionRuleInfo,
  PermissionRules,
  ReadPermission,
  ToolUse,
} from "../data/permissions.ts";

/** The rules that decide which calls run, are asked about or are refused. */
export interface PermissionsAPI {
  /**
   * Adds rules to the session's. It throws, and adds none, when one cannot be read. `source` names their origin in
   * `/permissions`. An extension's allow rule never lifts a file's protection. Relative paths start at `folder`, or else at `cwd`.
   * @keywords allowlist, denylist, whitelist, blacklist, pattern, preapprove
   * @tasks let some commands run without a question; forbid files or commands by rule
   * @example
   * pi.addPermissionRules({ allow: ["Bash(npm test *)"], deny: ["Edit(*.lock)"] });
   */
  addPermissionRules(rules: PermissionRules, options?: { source?: string; folder?: string }): Disposer;

  /**
   * Says that a restriction cannot be put in force, such as a policy file that cannot be read. Before the next tool call
   * the user is asked whether to go on without it. Where nobody can be asked, calls are refused. `problem` should say how
   * to mend it. Call the disposer once it is mended.
   * @keywords fail closed, broken policy, unreadable
   * @tasks stop tool calls while my guard's configuration is broken
   * @example
   * pi.reportMissingGuard("policy.json is not valid JSON. Mend it, then /reload.");
   */
  reportMissingGuard(problem: string): Disposer;

  /**
   * Lists the rules in force, from every source.
   * @keywords allowlist, denylist
   * @tasks list the permission rules
   */
  getPermissionRules(): PermissionRuleInfo[];

  /**
   * Removes a rule that an "always" answer has kept, and resolves to whether there was one.
   * @keywords revoke, always
   * @tasks take back an always allow
   */
  forgetPermissionRule(rule: string): Promise<boolean>;

  /**
   * Says what the rules, the protected files and the mode would make of a call, and why. No gate or vote is asked.
   * With `effects` in place of a call, it answers for work that you would do yourself.
   * @keywords explain, dry run, simulate
   * @tasks find out whether a call would be allowed, denied or asked about
   * @example
   * const { decision } = await pi.checkPermission({ toolName: "bash", input: { command: "git push" } });
   */
  checkPermission(call: ToolUse | { readonly effects: DeclaredEffects }): Promise<PermissionCheck>;

  /**
   * Whether any part of a call matches a rule, as for a deny rule. A command that is computed and could match counts.
   * It rejects when the rule cannot be read.
   * @keywords pattern, parse, shell
   * @tasks test a command line against a pattern
   * @example
   * const pushes = await pi.matchesPermissionRule("Bash(git push *)", { toolName: "bash", input: { command: "cd a && git push" } });
   */
  matchesPermissionRule(rule: string, call: ToolUse | { readonly effects: DeclaredEffects }): Promise<boolean>;

  /**
   * Lets the model read a file or folder outside the session's folders without a question, as it may a skill's. Deny
   * and ask rules and protected files still hold.
   * @keywords outside, reference, documentation, folder
   * @tasks let the model read my extension's own files
   * @example
   * pi.addReadablePath("/usr/share/doc/my-tool");
   */
  addReadablePath(path: string): Disposer;

  /**
   * What the rules and the protected files say of reading a file, relative to `cwd`. `readFile` does not check this, so ask
   * before you show the model a file that it has not named.
   * @keywords protected, denied, filter
   * @tasks leave protected files out of a tool's results
   * @example
   * const readable = [".env", "README.md"].filter((path) => pi.getReadPermission(path) === "allow");
   */
  getReadPermission(path: string): ReadPermission;

  /**
   * Lists the existing files and folders that are protected, or that a deny or ask rule names, whatever the mode. It
   * searches the project, less installed packages, and the known places of secrets. `cwd` is a subagent's own folder,
   * and a sandboxed extension cannot give one. It rejects when there are too many files to search.
   * @keywords jail, mount, enumerate, confinement
   * @tasks get every guarded path for a container's or the system's sandbox
   * @example
   * const hidden = (await pi.getGuardedFiles()).unreadable.map(({ path }) => path);
   */
  getGuardedFiles(options?: { cwd?: string }): Promise<GuardedFiles>;
}
