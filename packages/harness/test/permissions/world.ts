import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { resolveGivenPath } from "@pi-host/support/paths";
import { onTestFinished } from "vitest";
import { findingsOf } from "../../src/permissions/findings.ts";
import { inspected } from "../../src/permissions/looking.ts";
import { offeredRules } from "../../src/permissions/offers.ts";
import { ProtectedFiles } from "../../src/permissions/protected-files.ts";
import { parseRule } from "../../src/permissions/rules/rule.ts";
import { subjectOf } from "../../src/permissions/subject.ts";

/** A user's home with a project in it. Files are given from that home; a text that starts with `->` makes a link. */
export function createWorld(files: Record<string, string> = {}, { project = "project", extensionCode = [] } = {}) {
  const userHome = realpathSync(mkdtempSync(join(tmpdir(), "permissions-")));
  onTestFinished(() => rmSync(userHome, { recursive: true, force: true }));
  const at = (path: string) => join(userHome, path);
  const places = {
    cwd: at(project),
    additionalDirectories: [],
    userHome,
    home: at(".pi-host"),
    piHome: at(".pi/agent"),
  };
  mkdirSync(places.cwd, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    if (text.startsWith("->")) symlinkSync(text.slice(2), at(path));
    else writeFileSync(at(path), text, { mode: 0o755 });
  }
  const protectedFiles = new ProtectedFiles(places, () => extensionCode.map(at));

  /** As the built-in tools declare them. */
  function effectsOf(toolName: string, { command = "", path = "." }) {
    if (toolName === "bash") return { runs: [command] };
    if (!/^(?:read|grep|ls|write|edit)$/.test(toolName)) return undefined;
    return { [/write|edit/.test(toolName) ? "writes" : "reads"]: [resolveGivenPath(path, places.cwd, userHome)] };
  }

  /** What the rules and the disk say of a call, and the rules that "always" would keep. */
  async function examine(toolName: string, input, lists = {}, options = {}) {
    const { isUsers = true, isNarrow = false, acceptsEdits = false, rulesAlone = false, ...call } = options;
    const rules = Object.entries<string[]>(lists).flatMap(([decision, texts]) =>
      texts.map((text) => ({ ...parseRule(text), decision, source: "test", isUsers, isNarrow })),
    );
    const policy = { rules, places, protectedFiles, acceptsEdits, readablePaths: [] };
    const named = await subjectOf(
      {
        toolName,
        input,
        declaredEffects: effectsOf(toolName, input),
        believed: true,
        owner: { sandboxed: call.isSandboxed },
        annotations: {},
        ...call,
      },
      places,
    );
    const subject = rulesAlone ? named : await inspected(named, policy, "ask");
    const findings = findingsOf(subject, policy);
    const { deny, ask, protectedUses, allow } = findings;
    const rows = {
      deny,
      ask,
      protected: protectedUses[0],
      looks: subject.lines.length > 0 && findings.onlyLooks,
      allow: allow[0],
    };
    const verdict = Object.keys(rows).find((row) => rows[row]) ?? "none";
    return { verdict, offer: () => offeredRules(toolName, subject, findings, policy) };
  }

  /** Checks lists of command lines, or of `TOOL PATH`, by the verdict that each should get. */
  async function verdicts(lists, expected: Record<string, string[]>, options?) {
    const found = Object.fromEntries(Object.keys(expected).map((verdict) => [verdict, []]));
    for (const text of Object.values(expected).flat()) {
      const [, tool, path] = /^(Read|Write|Edit|Grep|Ls) (.*)$/s.exec(text) ?? [];
      const call = tool ? ([tool.toLowerCase(), { path }] as const) : (["bash", { command: text }] as const);
      const { verdict } = await examine(...call, lists, options);
      found[verdict] = [...(found[verdict] ?? []), text];
    }
    return found;
  }
  return { places, at, examine, verdicts };
}
