import { type Disposer, errorMessage, type PermissionRuleInfo, type PermissionRules, PiHostError } from "@pi-host/core";
import { canonicalPath } from "@pi-host/support/paths";
import { settingsPath } from "../../config/settings.ts";
import { HarnessError } from "../../errors.ts";
import type { SessionLog } from "../../log/session-log.ts";
import type { MissingGuards } from "../../trust/missing-guards.ts";
import { type Places, shownPath } from "../file-names.ts";
import { type ProjectRuleFile, readProjectRules } from "./project-rules.ts";
import { RememberedRules } from "./remembered-rules.ts";
import { parseRule, type SourcedRule } from "./rule.ts";

const DECISIONS = ["deny", "ask", "allow"] as const;
const REMEMBERED = 'your "always" answers in this project';

export interface RuleBookParts {
  readonly places: Places;
  log(): Pick<SessionLog, "conversation" | "append">;
  readonly missingGuards: MissingGuards;
  warn(text: string): void;
}

/** The rules of one session, from all their sources. */
export class RuleBook {
  readonly #parts: RuleBookParts;
  readonly #remembered: RememberedRules;
  readonly #bySource = new Map<string | symbol, readonly SourcedRule[]>();
  #written: readonly SourcedRule[] = [];
  #lastRemembered = { texts: "", rules: [] as SourcedRule[] };
  /** Each takes back the report of a fault in the project's files. */
  readonly #faults: Disposer[] = [];
  readonly #warned = new Set<string>();

  constructor(parts: RuleBookParts) {
    const { cwd, home } = parts.places;
    this.#parts = parts;
    this.#remembered = new RememberedRules(home, canonicalPath(cwd));
  }

  /** All but the remembered ones. It is the same array until a rule comes or goes. */
  get written(): readonly SourcedRule[] {
    return this.#written;
  }

  /** The tools that an "always" has allowed for this session. */
  get sessionGrants(): readonly string[] {
    return this.#parts.log().conversation.state.alwaysAllowed ?? [];
  }

  inForce(): SourcedRule[] {
    return [...this.#written, ...this.#readRemembered()];
  }

  /** Throws, and changes nothing, when a deny or ask rule cannot be read. */
  setUsersRules(fromSettings: PermissionRules, fromFlags: PermissionRules = {}): void {
    const { places } = this.#parts;
    const file = settingsPath(places.home);
    const flags = this.#read(fromFlags, "the command line");
    this.#set("settings", this.#read(fromSettings, shownPath(file, places), { file }));
    this.#set("flags", flags);
  }

  /** A project's deny and ask rules hold at once. Its allow rules wait for `trust`, which gives the trusted paths. */
  async loadProjectRules(trust: (paths: string[]) => Promise<string[]>): Promise<void> {
    const { missingGuards, places, warn } = this.#parts;
    const onFault = (problem: string): void => {
      const text = `${problem}. Mend or remove it, then /reload.`;
      this.#faults.push(missingGuards.report(text));
      warn(text);
    };
    for (const takeBack of this.#faults.splice(0)) takeBack();
    const files = readProjectRules(places.cwd);
    for (const { path, fault, isForeign } of files) {
      if (fault) onFault(fault);
      if (isForeign) this.#warnOnce(`${path} is not used: it has no allow, ask or deny list of rules.`);
    }
    const restricting = files.flatMap((file) =>
      this.#rulesOf({ ...file, lists: { ...file.lists, allow: [] } }, onFault),
    );
    this.#set("project", restricting);

    const allowing = files.filter(({ lists }) => lists.allow?.length);
    const trusted = await trust(allowing.map(({ path }) => path));
    const allowed = allowing
      .filter(({ path }) => trusted.includes(path))
      .flatMap((file) => this.#rulesOf({ ...file, lists: { allow: file.lists.allow } }, onFault));
    this.#set("project", [...restricting, ...allowed]);
  }

  /** An extension's rules: all of them, or an error. */
  add(lists: PermissionRules, source: string, folder?: string): Disposer {
    const key = Symbol(source);
    this.#set(
      key,
      parseLists(lists, { source, folder, isUsers: false, isNarrow: true }, (problem) => {
        throw new PiHostError("invalid_argument", problem);
      }),
    );
    return () => this.#set(key, []);
  }

  remember(rules: readonly string[]): Promise<void> {
    return this.#remembered.add(rules);
  }

  grantForSession(key: string): void {
    this.#parts.log().append({ type: "session_state", alwaysAllowed: [...new Set([...this.sessionGrants, key])] });
  }

  /** Removes what an "always" has kept, and resolves to whether there was such a rule. */
  async forget(text: string): Promise<boolean> {
    const grants = this.sessionGrants.filter((key) => toolOf(key) !== text);
    const wasGranted = grants.length < this.sessionGrants.length;
    if (wasGranted) this.#parts.log().append({ type: "session_state", alwaysAllowed: grants });
    if (!this.#remembered.read().some(({ allow }) => allow.includes(text))) return wasGranted;
    await this.#remembered.remove(text);
    return true;
  }

  list(): PermissionRuleInfo[] {
    const describe =
      (remembered: boolean) =>
      ({ text, decision, source }: SourcedRule) => ({ rule: text, decision, source, remembered });
    const source = 'your "always" answers in this session';
    return [
      ...this.#written.map(describe(false)),
      ...this.#readRemembered().map(describe(true)),
      ...this.sessionGrants.map((key) => ({ rule: toolOf(key), decision: "allow", source, remembered: true }) as const),
    ];
  }

  #set(source: string | symbol, rules: readonly SourcedRule[]): void {
    if (rules.length > 0) this.#bySource.set(source, rules);
    else this.#bySource.delete(source);
    this.#written = [...this.#bySource.values()].flat();
  }

  /** The rules that can be read hold, whatever is wrong with the others. */
  #rulesOf({ path, folder, lists }: ProjectRuleFile, onFault: (problem: string) => void): SourcedRule[] {
    const source = shownPath(path, this.#parts.places);
    return parseLists(lists, { source, folder, isUsers: false }, (problem, decision) => {
      if (decision === "allow") this.#warnOnce(`${path}, under "allow": ${problem}. It is left out.`);
      else onFault(`${path}, under "${decision}": ${problem}`);
    });
  }

  /** The user's own rules. Leaving out a broken allow rule only means a question, so that gets a warning. */
  #read(lists: PermissionRules, source: string, { file = source, folder }: { file?: string; folder?: string } = {}) {
    return parseLists(lists, { source, folder, isUsers: true }, (problem, decision) => {
      if (decision !== "allow") throw new HarnessError("invalid_config", `${file}, under "${decision}": ${problem}`);
      this.#warnOnce(`${file}, under "allow": ${problem}. It is left out.`);
    });
  }

  #readRemembered(): SourcedRule[] {
    try {
      const kept = this.#remembered.read();
      const texts = JSON.stringify(kept);
      if (texts !== this.#lastRemembered.texts) {
        const file = this.#remembered.path;
        const rules = kept.flatMap(({ allow, folder }) => this.#read({ allow }, REMEMBERED, { file, folder }));
        this.#lastRemembered = { texts, rules };
      }
      return this.#lastRemembered.rules;
    } catch (error) {
      this.#warnOnce(`Your "always" answers are not used. ${errorMessage(error)}`);
      return [];
    }
  }

  #warnOnce(text: string): void {
    if (!this.#warned.has(text)) this.#parts.warn(text);
    this.#warned.add(text);
  }
}

const toolOf = (sessionKey: string): string => sessionKey.split(" > ").at(-1) ?? sessionKey;

function parseLists(
  lists: PermissionRules,
  origin: Pick<SourcedRule, "source" | "isUsers" | "folder" | "isNarrow">,
  onBroken: (problem: string, decision: SourcedRule["decision"]) => void,
): SourcedRule[] {
  return DECISIONS.flatMap((decision) =>
    (lists[decision] ?? []).flatMap((text) => {
      try {
        return { ...parseRule(text, decision), ...origin, decision };
      } catch (error) {
        onBroken(errorMessage(error), decision);
        return [];
      }
    }),
  );
}
