import { oneLine } from "@pi-host/core";
import type { PreparedToolCall } from "@pi-host/core/host";
import type { PermissionRequest } from "../contract.ts";
import { type Assessment, sandboxedCallersOf } from "./assess.ts";
import { shownPath } from "./file-names.ts";
import { offeredRules } from "./offers.ts";
import { filesOf } from "./subject.ts";

const MAX_ARGUMENT_LENGTH = 80;
const MAX_COMMAND_LENGTH = 40;
const MAX_ARGUMENTS_LENGTH = 240;
const MAX_REASON_LENGTH = 1_000;

type Redact = (text: string) => string;

/** The arguments that the title does not show already, the short ones first, since those name what is acted on. */
function argumentsBeyond(title: string, input: object, redact: Redact): string {
  const shown = Object.entries(input).flatMap(([name, value]) => {
    if (value === undefined || (typeof value === "string" && value.length > 2 && title.includes(value))) return [];
    return oneLine(redact(`${name}: ${JSON.stringify(value)}`), MAX_ARGUMENT_LENGTH);
  });
  return oneLine(shown.sort((a, b) => a.length - b.length).join(", "), MAX_ARGUMENTS_LENGTH);
}

function linksOf({ subject, policy }: Assessment): string[] {
  const shown = (path: string): string => shownPath(path, policy.places);
  const files = filesOf(subject)
    .filter(({ access, isGuess }) => !isGuess || access === "edit")
    .map(({ file }) => file);
  const links = files.flatMap(({ written, real }) =>
    shown(written) === shown(real) ? [] : oneLine(`${shown(written)} leads to ${shown(real)}`),
  );
  return [...new Set(links)];
}

/** Some editors show nothing of a question but its title. */
function titleOf({ toolName, input, card }: PreparedToolCall, assessment: Assessment, redact: Redact): string {
  const { subject } = assessment;
  const title = oneLine(redact(card.title ?? toolName));
  const speaksForItself = !subject.isGuessed || [card.locations, card.diffs].some((list) => list?.length);
  // The end of a long line may be the part that matters.
  const cutCommands = (title.endsWith("…") ? subject.lines.flatMap(({ commands }) => commands) : []).map(({ words }) =>
    oneLine(redact(words.map(({ value }) => value).join(" ")), MAX_COMMAND_LENGTH),
  );
  const unseen = [...new Set(cutCommands)].filter((command) => !title.includes(command.replace(/…$/, "")));
  const details = [
    ...linksOf(assessment),
    unseen.length > 0 ? `also runs ${unseen.join("; ")}` : "",
    speaksForItself && card.kind !== "other" ? "" : argumentsBeyond(title, input, redact),
  ];
  const addition = oneLine(details.filter(Boolean).join("; "));
  return addition ? `${title} (${addition})` : title;
}

/** Clients pick the first "always" by themselves, so the one for a whole tool comes first only where no rule can be narrower. */
function alwaysOf(
  call: PreparedToolCall,
  rules: readonly string[],
  { by, subject }: Assessment,
): PermissionRequest["always"] {
  const callers = sandboxedCallersOf(call);
  const caller = callers.length > 0 ? ` by ${callers.join(" and ")}` : "";
  const forProject = { id: "allow_project", name: `Always allow ${rules.join(", ")} in this project` } as const;
  const forSession = {
    id: "allow_session",
    name: `Allow every ${call.toolName} call${caller} in this session`,
  } as const;
  if (rules.length > 0) return by === "mode" ? [forProject, forSession] : [forProject];
  return by === "mode" && (callers.length > 0 || !subject.isKnown) ? [forSession] : [];
}

/** What the user is asked about a call. */
export function questionAbout(call: PreparedToolCall, assessment: Assessment, redact: Redact): PermissionRequest {
  const { toolCallId, toolName, input, card } = call;
  const { by, subject, findings, policy } = assessment;
  const explicit = by === "ask";
  const offered =
    explicit || sandboxedCallersOf(call).length > 0 ? [] : offeredRules(toolName, subject, findings, policy);
  // A rule is stored as it is, so one that holds a secret is not offered.
  const rules = offered.every((rule) => redact(rule) === rule) ? offered : [];
  const links = linksOf(assessment);
  return {
    toolCallId,
    toolName,
    input,
    card,
    title: titleOf(call, assessment, redact),
    ...(links.length > 0 && { links }),
    ...(by !== "mode" && { reason: oneLine(redact(assessment.reason), MAX_REASON_LENGTH) }),
    explicit,
    isProtected: by === "protection",
    rules,
    always: alwaysOf(call, rules, assessment),
  };
}
