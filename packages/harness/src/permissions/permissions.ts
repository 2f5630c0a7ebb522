import {
  type DeclaredEffects,
  type Disposer,
  type Effects,
  type ExtensionHost,
  errorMessage,
  type GuardedFiles,
  type PermissionCheck,
  type ProcessScope,
  type ReadPermission,
  type ToolInfo,
  type Vote,
} from "@pi-host/core";
import type { Authorization, PreparedToolCall, TriedCall, Verdict } from "@pi-host/core/host";
import { MASK } from "@pi-host/support/secret-mask";
import PQueue from "p-queue";
import type { PermissionAnswer, PermissionRequest } from "../contract.ts";
import type { Screen } from "../screen/screen.ts";
import { type Assessment, assess, sessionKeyOf } from "./assess.ts";
import { type FileName, fileName, type Places } from "./file-names.ts";
import { isAtHand, type Policy } from "./findings.ts";
import type { GuardSearch } from "./guard-search.ts";
import { inspected } from "./looking.ts";
import { writesMask } from "./masked-writes.ts";
import { catches, mayCatch } from "./matching.ts";
import type { Modes } from "./modes.ts";
import { ProtectedFiles } from "./protected-files.ts";
import { questionAbout } from "./question.ts";
import { readPermissions } from "./read-permission.ts";
import { unattendedRefusal } from "./refusal.ts";
import { parseRule, ruleTool } from "./rules/rule.ts";
import type { RuleBook } from "./rules/rule-book.ts";
import type { FileUse } from "./shell/line-files.ts";
import { filesOf, filesOfLines, placesAt, type Subject, subjectOf } from "./subject.ts";

export interface PermissionsParts {
  readonly places: Places;
  readonly rules: RuleBook;
  readonly modes: Pick<Modes, "current">;
  readonly screen: Screen;
  readonly scope: ProcessScope;
  host(): Pick<ExtensionHost, "tools" | "identityOf">;
  /** The files and folders that the session loads extensions from. */
  extensionCode(): readonly string[];
}

const ALLOWED: Verdict = { outcome: "allowed" };

const MASKED_WRITE =
  `${MASK} stands for a secret that was hidden from you, and would be written in its place. ` +
  "Leave that part of the file as it is, or refer to the secret by its variable.";

function notRun({ toolName }: TriedCall, why: string): Verdict {
  return { outcome: "denied", reason: `${toolName} was not run: ${why}` };
}

/** The verdict of an assessment that needs no question. */
function verdictOf(call: TriedCall, { decision, reason }: Assessment): Verdict {
  return decision === "allow" ? ALLOWED : notRun(call, reason.replace(/^The /, "the "));
}

/** Decides which calls run, which are refused and which the user is asked about. Children share their session's. */
export class Permissions {
  readonly #parts: PermissionsParts;
  /** One question at a time, so that an "always" also answers those behind it. */
  readonly #questions = new PQueue({ concurrency: 1 });
  readonly #readablePaths = new Set<{ readonly path: string }>();
  #reader?: { rules: Policy["rules"]; mode: string; cwd: string; permissionOf(file: FileName): ReadPermission };
  #search?: GuardSearch;

  constructor(parts: PermissionsParts) {
    this.#parts = parts;
  }

  async authorize(call: PreparedToolCall, authorization: Authorization): Promise<Verdict & { usesSecrets: boolean }> {
    const subject = await this.#subjectOf(call);
    const verdict = await this.#decide(call, subject, authorization);
    const protectedFiles = new ProtectedFiles(this.#parts.places, this.#parts.extensionCode);
    return { ...verdict, usesSecrets: filesOf(subject).some(({ file }) => protectedFiles.reason("read", file)) };
  }

  async #decide(call: PreparedToolCall, subject: Subject, { signal, votes, review }: Authorization): Promise<Verdict> {
    const first = this.#assess(call, subject, votes);
    if (first.decision !== "deny" && writesMask(call, subject, this.#parts.scope)) return notRun(call, MASKED_WRITE);
    if (first.decision !== "ask") return verdictOf(call, first);
    // A failure such as "oldText is not there" tells what a file holds.
    const mayBeRead = ({ file }: FileUse): boolean =>
      this.readPermission(file.written, call.cwd) === "allow" && isAtHand(file, first.policy);
    if (call.failure && filesOf(subject).every(mayBeRead)) return { outcome: "invalid", reason: call.failure };

    const { title, reason, explicit } = this.#question(call, first);
    const reviews = await review({ title, reason, explicit, unattended: this.#isUnattended });
    // The rules and the mode may change during each wait.
    const assessAgain = (): Assessment => this.#assess(call, subject, [...votes, ...reviews]);
    const reviewed = reviews.length > 0 ? assessAgain() : first;
    if (reviewed.decision !== "ask") return verdictOf(call, reviewed);

    const inTurn = async (): Promise<Verdict> => {
      const before = assessAgain();
      if (before.decision !== "ask") return verdictOf(call, before);
      const answered = await this.#askUser(call, before, signal);
      if (answered.outcome !== "allowed") return answered;
      const after = assessAgain();
      return after.decision === "deny" ? verdictOf(call, after) : ALLOWED;
    };
    return this.#questions.add(inTurn, { signal });
  }

  /** Whether the model should be offered a tool: not when every call of it would be refused. */
  offers({ name, owner, annotations, actsOnlyThroughTools, declaresEffects }: ToolInfo): boolean {
    const { host, modes, rules } = this.#parts;
    const mayChangeNothing = actsOnlyThroughTools || (annotations.readOnlyHint ?? declaresEffects);
    if (modes.current === "read-only" && !mayChangeNothing) return false;
    const named = ruleTool(name, host().identityOf(owner)?.sandboxed === true);
    return !rules.written.some((rule) => rule.decision === "deny" && rule.isForAllOf(named));
  }

  /** What would become of a call if no extension had a say. */
  async check(call: TriedCall): Promise<PermissionCheck> {
    const { decision, reason, by, changesNothing } = this.#assess(call, await this.#subjectOf(call), []);
    return {
      decision,
      reason,
      ...(by === decision && { byRule: true }),
      ...(by === "protection" && { byProtection: true }),
      ...(changesNothing && { changesNothing }),
    };
  }

  async matches(text: string, call: TriedCall): Promise<boolean> {
    const rule = parseRule(text);
    const places = placesAt(call.cwd, this.#parts.places);
    const subject = await subjectOf(call, places);
    return catches(rule, subject, places) || mayCatch(rule, subject);
  }

  filesOfLines(effects: DeclaredEffects, cwd: string): Promise<Pick<Effects, "reads" | "writes">> {
    return filesOfLines(effects, placesAt(cwd, this.#parts.places));
  }

  addReadablePath(path: string): Disposer {
    const entry = { path };
    this.#readablePaths.add(entry);
    return () => void this.#readablePaths.delete(entry);
  }

  /** A search asks about thousands of paths in one go, so the links of rules are resolved once for each such burst. */
  readPermission(path: string, cwd: string): ReadPermission {
    const { modes, rules } = this.#parts;
    if (this.#reader?.rules !== rules.written || this.#reader.mode !== modes.current || this.#reader.cwd !== cwd) {
      const permissionOf = readPermissions(this.#policy(cwd), modes.current);
      this.#reader = { rules: rules.written, mode: modes.current, cwd, permissionOf };
      queueMicrotask(() => {
        this.#reader = undefined;
      });
    }
    return this.#reader.permissionOf(fileName(this.#parts.places.cwd, path));
  }

  async guardedFiles(cwd: string, signal: AbortSignal): Promise<GuardedFiles> {
    const { GuardSearch } = await import("./guard-search.ts");
    this.#search ??= new GuardSearch();
    return this.#search.run(this.#policy(cwd), this.#parts.extensionCode(), signal);
  }

  get #isUnattended(): boolean {
    const { client } = this.#parts.screen;
    return !client.requestPermission || client.unattended === true;
  }

  #policy(cwd: string = this.#parts.places.cwd): Policy {
    const { rules, modes, extensionCode } = this.#parts;
    const places = placesAt(cwd, this.#parts.places);
    return {
      places,
      rules: rules.inForce(),
      protectedFiles: new ProtectedFiles(places, extensionCode),
      readablePaths: [...this.#readablePaths].map(({ path }) => path),
      acceptsEdits: modes.current === "accept-edits",
    };
  }

  async #subjectOf(call: TriedCall): Promise<Subject> {
    const subject = await subjectOf(call, placesAt(call.cwd, this.#parts.places));
    if (subject.lines.length === 0 && subject.folders.length === 0) return subject;
    return inspected(subject, this.#policy(call.cwd), this.#parts.modes.current);
  }

  #assess(call: TriedCall, subject: Subject, votes: readonly Vote[]): Assessment {
    const { modes, rules } = this.#parts;
    return assess(call, subject, {
      votes,
      policy: this.#policy(call.cwd),
      mode: modes.current,
      isAllowedForSession: rules.sessionGrants.includes(sessionKeyOf(call)),
    });
  }

  #question(call: PreparedToolCall, assessment: Assessment): PermissionRequest {
    return questionAbout(call, assessment, (text) => this.#parts.scope.redact(text));
  }

  async #askUser(call: PreparedToolCall, assessment: Assessment, signal: AbortSignal): Promise<Verdict> {
    const request = this.#question(call, assessment);
    const answer = await this.#parts.screen.client.requestPermission?.(request, signal);
    signal.throwIfAborted();
    const isYes = answer === "allow_once" || answer === "allow_session" || answer === "allow_project";
    if (this.#isUnattended && (!isYes || request.isProtected)) return notRun(call, unattendedRefusal(assessment));
    if (isYes) {
      await this.#keep(answer, call, request);
      return ALLOWED;
    }
    const words = typeof answer === "object" ? String(answer?.reject ?? "").trim() : "";
    const sentences = ["the user did not allow it.", request.reason, words && `The user says: ${words}`];
    return notRun(call, sentences.filter(Boolean).join(" "));
  }

  async #keep(answer: PermissionAnswer, call: TriedCall, request: PermissionRequest): Promise<void> {
    const { rules, screen } = this.#parts;
    if (answer === "allow_session" && !request.explicit) rules.grantForSession(sessionKeyOf(call));
    if (answer !== "allow_project" || request.rules.length === 0) return;
    await rules.remember(request.rules).catch((error: unknown) => {
      const text = `The call is allowed this once, because its rule could not be kept. ${errorMessage(error)}`;
      screen.notify(text, "warning");
    });
  }
}
