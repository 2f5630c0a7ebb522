import {
  type Authorization,
  type DeclaredEffects,
  type Effects,
  type ExtensionHost,
  errorMessage,
  type PermissionCheck,
  type PreparedToolCall,
  type ProcessScope,
  type ReadPermission,
  type ToolInfo,
  type TriedCall,
  type Verdict,
  type Vote,
} from "@pi-host/core";
import PQueue from "p-queue";
import type { PermissionAnswer, PermissionRequest } from "../contract.ts";
import type { Screen } from "../screen/screen.ts";
import { type Assessment, assess, type Call, isHarmless, sessionKeyOf } from "./assess.ts";
import { type Places, shownPath } from "./file-names.ts";
import type { Policy } from "./findings.ts";
import { catches, mayCatch } from "./matching.ts";
import type { Modes } from "./modes.ts";
import { ProtectedFiles } from "./protected-files.ts";
import { questionAbout } from "./question.ts";
import { readPermissions } from "./read-permission.ts";
import { parseRule, ruleTool } from "./rules/rule.ts";
import type { RuleBook } from "./rules/rule-book.ts";
import { type Subject, subjectOf } from "./subject.ts";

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

const notRun = ({ toolName }: Call, why: string): string => `${toolName} was not run: ${why}`;
const asClause = (sentence: string): string => sentence.replace(/^The /, "the ");

/** Decides which calls run, which are refused and which the user is asked about. Children share their session's. */
export class Permissions {
  readonly #parts: PermissionsParts;
  /** One question at a time, so that an "always" also answers those behind it. */
  readonly #questions = new PQueue({ concurrency: 1 });
  readonly #readUnasked = new Set<string>();
  #reader?: { rules: Policy["rules"]; mode: string; permissionOf(path: string): ReadPermission };

  constructor(parts: PermissionsParts) {
    this.#parts = parts;
  }

  async authorize(call: PreparedToolCall, wait: Authorization): Promise<Verdict> {
    const reason = await this.#refusal(call, wait);
    if (reason === undefined) return { outcome: "allowed" };
    return { outcome: reason === call.failure ? "invalid" : "denied", reason };
  }

  async filesOfLines({ runs = [] }: DeclaredEffects, cwd: string): Promise<Pick<Effects, "reads" | "writes">> {
    const { analyseLine } = await import("./shell/analyse-line.ts");
    const files = runs.flatMap((line) => analyseLine(line, { ...this.#parts.places, cwd }).files);
    const pathsTo = (wanted: string): string[] =>
      files.filter(({ access }) => access === wanted).map(({ file }) => file.written);
    return { reads: pathsTo("read"), writes: pathsTo("edit") };
  }

  async #refusal(call: PreparedToolCall, wait: Authorization): Promise<string | undefined> {
    const { signal, review, votes: cast } = wait;
    const subject = await this.#subjectOf(call);
    if (this.#losesKey(call)) {
      return notRun(
        call,
        "the file holds a key that was hidden from you, and [redacted] would take its place. Use edit.",
      );
    }
    let assessment = this.#assess(call, subject, cast);
    if (assessment.decision !== "ask") return this.#outcome(call, assessment);
    // A failure such as "oldText is not there" tells what a file holds.
    const mayFailUnasked = subject.files.every(({ file }) => this.readPermission(file.written) === "allow");
    if (call.failure && mayFailUnasked) return call.failure;

    const { title, reason, explicit } = this.#question(call, assessment);
    const reviews = (await review?.({ title, reason, explicit, unattended: this.#isUnattended })) ?? [];
    // The rules and the mode may change during each wait.
    const again = (): Assessment => this.#assess(call, subject, [...cast, ...reviews]);
    assessment = reviews.length > 0 ? again() : assessment;
    if (assessment.decision !== "ask") return this.#outcome(call, assessment);

    const question = async (): Promise<string | undefined> => {
      const before = again();
      if (before.decision !== "ask") return this.#outcome(call, before);
      const refusal = await this.#askUser(call, this.#question(call, before), signal);
      if (refusal) return refusal;
      const after = again();
      return after.decision === "deny" ? this.#outcome(call, after) : undefined;
    };
    return this.#questions.add(question, { signal });
  }

  /** Whether the model should be offered a tool: not when every call of it would be refused. */
  offers(tool: ToolInfo): boolean {
    const { host, modes, rules } = this.#parts;
    if (modes.current === "read-only" && !isHarmless(tool)) return false;
    const named = ruleTool(tool.name, host().identityOf(tool.owner)?.sandboxed === true);
    return !rules.written.some((rule) => rule.decision === "deny" && rule.isForAllOf(named));
  }

  /** What would become of a call if no extension had a say. */
  async check(tried: TriedCall): Promise<PermissionCheck> {
    const { reads = [], writes = [] } = tried.declaredEffects ?? {};
    const locations = [...reads, ...writes].map((path) => ({ path }));
    const call: Call = { ...tried, card: { kind: writes.length > 0 ? "edit" : "read", locations } };
    const { decision, reason, by } = this.#assess(call, await this.#subjectOf(call), []);
    return { decision, reason, ...(by === decision && { byRule: true }) };
  }

  async matches(text: string, call: TriedCall): Promise<boolean> {
    const { places } = this.#parts;
    const rule = parseRule(text);
    const subject = await subjectOf(call, places);
    return catches(rule, subject, places) || mayCatch(rule, subject);
  }

  /** A search asks about thousands of paths in one go, so the links of rules are resolved once for each such burst. */
  readPermission(path: string): ReadPermission {
    const { modes, rules } = this.#parts;
    if (this.#reader?.rules !== rules.written || this.#reader.mode !== modes.current) {
      const permissionOf = readPermissions(this.#policy(), modes.current);
      this.#reader = { rules: rules.written, mode: modes.current, permissionOf };
      queueMicrotask(() => {
        this.#reader = undefined;
      });
    }
    return this.#reader.permissionOf(path);
  }

  get #isUnattended(): boolean {
    const { client } = this.#parts.screen;
    return !client.requestPermission || client.unattended === true;
  }

  #policy(): Policy {
    const { places, rules, modes, extensionCode } = this.#parts;
    const protectedFiles = new ProtectedFiles(places, extensionCode);
    return { places, rules: rules.inForce(), protectedFiles, acceptsEdits: modes.current === "accept-edits" };
  }

  #subjectOf({ toolName, input, card, owner }: Call): Promise<Subject> {
    return subjectOf({ toolName, input, card, isSandboxed: owner.sandboxed }, this.#parts.places);
  }

  #assess(call: Call, subject: Subject, votes: readonly Vote[]): Assessment {
    const { modes, rules } = this.#parts;
    rules.expectReadable();
    return assess(call, subject, {
      votes,
      policy: this.#policy(),
      mode: modes.current,
      isAlwaysAllowed: rules.sessionGrants.includes(sessionKeyOf(call)),
      isUnattended: this.#isUnattended,
    });
  }

  #question(call: PreparedToolCall, assessment: Assessment): PermissionRequest {
    return questionAbout(call, assessment, (text) => this.#parts.scope.redact(text));
  }

  /** The model has seen `[redacted]` for the provider's key, and must not write that back. */
  #losesKey({ card }: Call): boolean {
    const { scope } = this.#parts;
    const holdsKey = (text: string): boolean => scope.redactKeys(text) !== text;
    return (card.diffs ?? []).some(
      ({ oldText = "", newText }) => newText.includes("[redacted]") && holdsKey(oldText) && !holdsKey(newText),
    );
  }

  #outcome(call: Call, { decision, reason, readUnasked }: Assessment): string | undefined {
    if (decision === "deny") return notRun(call, asClause(reason));
    const { places, screen } = this.#parts;
    for (const { real } of readUnasked.filter((file) => !this.#readUnasked.has(file.real))) {
      this.#readUnasked.add(real);
      const advice = "Add the deny rule Read(.env*) to keep it from the model.";
      screen.notify(
        `${shownPath(real, places)} may hold secrets, and is read because nobody can be asked. ${advice}`,
        "warning",
      );
    }
    return undefined;
  }

  async #askUser(call: Call, request: PermissionRequest, signal: AbortSignal): Promise<string | undefined> {
    const { rules, screen } = this.#parts;
    const answer: PermissionAnswer | undefined = await screen.client.requestPermission?.(request, signal);
    signal.throwIfAborted();
    if (answer === "allow_always" && !request.explicit) rules.grantForSession(sessionKeyOf(call));
    if (answer === "allow_project" && request.rules.length > 0) {
      await rules.remember(request.rules).catch((error: unknown) => {
        screen.notify(
          `The call is allowed this once, because its rule could not be kept. ${errorMessage(error)}`,
          "warning",
        );
      });
    }
    if (answer === "allow_once" || answer === "allow_always" || answer === "allow_project") return undefined;
    const cause = this.#isUnattended
      ? "it needs the user's permission, and nobody can be asked."
      : "the user did not allow it.";
    return notRun(call, [cause, request.reason].filter(Boolean).join(" "));
  }
}
