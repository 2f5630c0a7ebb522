import { resolve } from "node:path";
import { oneLine, type ToolInfo } from "@pi-host/core";
import { type Candidate, findExtensions } from "@pi-host/harness/internal";
import { describePermissions } from "@pi-host/sandbox/permissions";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { LIMITS } from "../limits.ts";
import { print } from "../terminal.ts";
import { explainFailure, type TrialResult, tryOut } from "./trial.ts";
import { typeErrors } from "./type-check.ts";
import { looseFolder, provideTypes } from "./types.ts";

const described = (name: string, description: string): string =>
  description ? `${name}: ${oneLine(description, LIMITS.echoedLength)}` : name;

function describeTool({ name, description, parameters }: ToolInfo): string {
  const { properties = {}, required = [] } = parameters as { properties?: object; required?: string[] };
  const list = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  return described(`${name}(${list.join(", ")})`, description);
}

function describeTrial({ name, manifest }: Candidate, { tools, commands, hooks, notices }: TrialResult): string {
  const permissions = manifest?.permissions && describePermissions(manifest.permissions);
  const rows = {
    runs: [permissions ? "in the sandbox" : "outside the sandbox, with the user's full rights"],
    permission: permissions ?? [],
    tool: tools.map(describeTool),
    command: commands.map((command) => described(`/${command.name}`, command.description)),
    hook: hooks,
    notice: notices.map(({ text }) => text),
  };
  const lines = Object.entries(rows).flatMap(([label, items]) => items.map((item) => `${label.padEnd(12)}${item}`));
  return [[name, manifest?.version].filter(Boolean).join(" "), ...lines].join("\n  ");
}

/** Prints what each extension at `path` registers, and throws when any has a problem. */
export async function checkExtension(path: string): Promise<void> {
  const problems: string[] = [];
  const candidates = findExtensions(path);
  for (const candidate of candidates) {
    const trial = await tryOut(candidate, { asUser: true });
    if (trial.failure) {
      problems.push(explainFailure(trial));
      continue;
    }
    print(describeTrial(candidate, trial));
    problems.push(...trial.problems);
    const { entries, manifest } = candidate;
    if (entries.length === 0 && !manifest?.skills.length && !manifest?.prompts.length) {
      problems.push(`The manifest of ${candidate.name} names no file under "pi": { "extensions": [...] }`);
    }
  }
  problems.push(...typeErrors(candidates));
  if (isInside(canonicalPath(looseFolder()), canonicalPath(resolve(path)))) provideTypes(looseFolder());
  if (problems.length > 0) throw new Error(problems.join("\n"));
}
