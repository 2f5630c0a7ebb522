import type { PermissionMode, Vote } from "@pi-host/core";
import type { TriedCall } from "@pi-host/core/host";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { sentence } from "@pi-host/support/text";
import { type Decision, decide, type Opinion } from "./decide.ts";
import { type Places, shownPath } from "./file-names.ts";
import { type Findings, findingsOf, isAtHand, isInProject, type Policy, type ProtectedUse } from "./findings.ts";
import { caughtUse } from "./matching.ts";
import type { SourcedRule } from "./rules/rule.ts";
import { editsFiles, filesOf, hasUncheckedFiles, type Subject } from "./subject.ts";

/** How many protected files a reason names. */
const MAX_NAMED = 3;

/** The session at the moment of a decision. */
export interface Circumstances {
  readonly policy: Policy;
  readonly mode: PermissionMode;
  readonly votes: readonly Vote[];
  readonly isAllowedForSession: boolean;
}

/** A decision, and what it rests on. */
export interface Assessment extends Decision {
  readonly subject: Subject;
  readonly findings: Findings;
  readonly policy: Policy;
  readonly changesNothing: boolean;
}

export function sandboxedCallersOf({ callers }: TriedCall): string[] {
  return callers.filter(({ sandboxed }) => sandboxed).map(({ name }) => name);
}

/** An answer for the session holds for one extension's tool. It does not pass to sandboxed code that calls that tool. */
export function sessionKeyOf(call: TriedCall): string {
  return [...sandboxedCallersOf(call), call.owner.name, call.toolName].join(" > ");
}

const VERBS = { allow: "allows it", ask: "asks about it", deny: "denies it" } as const;

function opinionOfRule({ text, decision, source }: SourcedRule): Opinion {
  return { decision, reason: `The rule ${text} from ${source} ${VERBS[decision]}.` };
}

function opinionOfVote({ decision, reason, by }: Vote): Opinion {
  return { decision, reason: sentence(reason?.trim() || `The extension ${by} ${VERBS[decision]}`) };
}

/** A search that a rule stops names no file that the rule matches, so the reason must. */
function opinionOfRestriction(rule: SourcedRule, subject: Subject, places: Places): Opinion {
  const opinion = opinionOfRule(rule);
  const use = rule.path && caughtUse(rule, filesOf(subject), places);
  if (!use?.isReached) return opinion;
  const advice = use.access === "read" ? " Leave that file out, or name only what you need." : "";
  return { ...opinion, reason: `${opinion.reason} It would reach ${shownPath(use.file.written, places)}.${advice}` };
}

/** A call may get past a rule among files that were not checked, or in another shell's reading of its line. */
function doubtsAbout(subject: Subject, { rules }: Policy): Opinion[] {
  const { lines } = subject;
  if (hasUncheckedFiles(subject) && rules.some(({ decision, path }) => decision !== "allow" && path)) {
    const reason = "It goes through more files than can be checked against the deny and ask rules. Name fewer folders.";
    return [{ decision: "ask", reason }];
  }
  const restricts = ({ decision, command, path }: SourcedRule): boolean => decision !== "allow" && !!(command ?? path);
  if (!lines.some(({ isForeign }) => isForeign) || !rules.some(restricts)) return [];
  return [{ decision: "ask", reason: "The shell is not bash, so your deny and ask rules cannot read its lines." }];
}

function describeProtection(uses: readonly ProtectedUse[], places: Places): string | undefined {
  const describe = ({ file, reason, isReached }: ProtectedUse): string => {
    const path = shownPath(file.written, places);
    return isReached ? `It would reach ${path}, which ${reason}.` : `${path} ${reason}.`;
  };
  const sentences = new Set(uses.map(describe));
  return [...sentences].slice(0, MAX_NAMED).join(" ") || undefined;
}

function changesNothing(
  { annotations, actsOnlyThroughTools }: TriedCall,
  subject: Subject,
  findings: Findings,
): boolean {
  const saysSo = annotations.readOnlyHint === true || actsOnlyThroughTools;
  if (subject.isGuessed) return saysSo;
  if (subject.ownFiles.some(({ access }) => access === "edit") || !findings.onlyLooks) return false;
  return subject.isKnown ? annotations.readOnlyHint !== false : saysSo;
}

function reachesOut({ annotations }: TriedCall, { isGuessed, ownFiles, urls }: Subject, policy: Policy): boolean {
  if (isGuessed) return annotations.openWorldHint === true;
  return urls.length > 0 || ownFiles.some(({ file }) => !isAtHand(file, policy));
}

/** Without this, `read` would hand sandboxed code the user's keys. A folder that holds the home folder counts too. */
function leavesSandbox({ ownFiles, lines }: Subject, places: Places): boolean {
  const home = canonicalPath(places.home);
  return (
    lines.length > 0 ||
    ownFiles.some(({ file }) => !isInProject(file, places) || isInside(home, file.real) || isInside(file.real, home))
  );
}

/** Gathers what the rules, the files and the votes say of a call, and decides. */
export function assess(call: TriedCall, subject: Subject, circumstances: Circumstances): Assessment {
  const { mode, votes, isAllowedForSession } = circumstances;
  const hasSandboxedCaller = sandboxedCallersOf(call).length > 0;
  // An allow rule would otherwise lift a file's protection for sandboxed code.
  const rules = circumstances.policy.rules.filter(({ decision }) => !hasSandboxedCaller || decision !== "allow");
  const policy = { ...circumstances.policy, rules };
  const { places } = policy;
  const findings = findingsOf(subject, policy);
  const { deny, ask, allow, protectedUses, heldFile, isCovered } = findings;
  const isHarmless = changesNothing(call, subject, findings);

  const decision = decide({
    mode,
    opinions: [
      ...[deny ?? [], ask ?? []].flat().map((rule) => opinionOfRestriction(rule, subject, places)),
      ...doubtsAbout(subject, policy),
      ...allow.map(opinionOfRule),
      ...votes.map(opinionOfVote),
    ],
    protection: describeProtection(protectedUses, places),
    heldFile:
      heldFile && `It is given a folder with ${shownPath(heldFile.written, places)}, which is protected or denied.`,
    changesNothing: isHarmless,
    reachesOut:
      hasUncheckedFiles(subject) ||
      reachesOut(call, subject, policy) ||
      (hasSandboxedCaller && leavesSandbox(subject, places)),
    isProjectEdit: isCovered && !hasSandboxedCaller && editsFiles(subject),
    isAllowedForSession,
    hasSandboxedCaller,
  });
  return { ...decision, subject, findings, policy, changesNothing: isHarmless };
}
