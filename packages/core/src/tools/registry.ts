import { OCCASIONAL_TOOLS } from "@pi-host/support/tool-names";
import type { ToolDefinition } from "../api/tools.ts";
import type { ToolSelection } from "../bridge/harness-bridge.ts";
import type { Disposer } from "../data/extension.ts";
import type { ToolInfo } from "../data/tool.ts";
import type { Extension } from "../host/extension.ts";
import { Names } from "../host/names.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { planLoadout } from "./loadout.ts";
import { checkTool, type RegisteredTool, type ToolPolicy } from "./registered-tool.ts";

interface Snapshot {
  readonly all: readonly ToolInfo[];
  readonly declared: readonly ToolInfo[];
}

function asDeclared(tool: ToolInfo): ToolInfo {
  const { description, promptGuidelines } = tool;
  return promptGuidelines
    ? Object.freeze({ ...tool, description: [description, ...promptGuidelines].join("\n") })
    : tool;
}

/** The tools that one conversation has. */
export type ToolView = Pick<ToolRegistry, "findActive" | "all" | "declared">;

/** The tools of a session: who holds which name, which are turned off, and which the model is told of. */
export class ToolRegistry {
  readonly #session: SessionScope;
  readonly #policy: ToolPolicy;
  readonly #tools = new Names<RegisteredTool>();
  #removed: ReadonlySet<string>;
  #requested: readonly string[];
  #snapshot?: Snapshot;

  constructor(session: SessionScope, policy: ToolPolicy = {}, selection?: ToolSelection) {
    this.#session = session;
    this.#policy = policy;
    this.#removed = new Set(selection?.removed);
    this.#requested = selection?.declared ?? [];
  }

  add(extension: Extension, definition: ToolDefinition): Disposer | undefined {
    const tool = checkTool(extension, definition, this.#policy);
    const { name } = tool.facts;
    if (extension.identity.sandboxed && /^mcp__/i.test(name)) {
      return void extension.report(`cannot add the tool ${name}, because mcp__ is kept for MCP servers`);
    }
    if (extension.identity.sandboxed && OCCASIONAL_TOOLS.includes(name.toLowerCase())) {
      return void extension.report(`cannot add the tool ${name}, because the name is kept for a built-in tool`);
    }
    if (this.#policy.isRemoved?.(name)) return undefined;

    const remove = this.#tools.add(name, tool, `the tool ${name}`);
    if (!remove) return undefined;
    this.#snapshot = undefined;
    return () => {
      remove();
      this.#snapshot = undefined;
    };
  }

  /** The tool of that name, if anything may call it. */
  findActive(name: string): RegisteredTool | undefined {
    const tool = this.#tools.get(name);
    return tool && this.#isActive(tool) ? tool : undefined;
  }

  get all(): readonly ToolInfo[] {
    return this.#current().all;
  }

  /** The same array until something changes. */
  get declared(): readonly ToolInfo[] {
    return this.#current().declared;
  }

  /** What is left for a child. */
  narrowed(mayUse: (name: string) => boolean): ToolView {
    const isKept = ({ name }: { name: string }): boolean => mayUse(name) && !this.#tools.get(name)?.definition.mainOnly;
    let last: { from: Snapshot; kept: Snapshot } | undefined;
    const current = (): Snapshot => {
      const from = this.#current();
      if (last?.from === from) return last.kept;
      const all = from.all.filter(isKept);
      const declared = from.declared.filter(isKept);
      // Without a tool that searches, the child could never reach a deferred one.
      const canSearch = declared.some(({ name }) => this.#tools.get(name)?.definition.onlyWithDeferredTools);
      const outOfReach = canSearch ? [] : all.filter((tool) => tool.deferred && !tool.declared).map(asDeclared);
      last = {
        from,
        kept: { all, declared: [...declared, ...outOfReach].slice(0, this.#session.limits.declaredTools) },
      };
      return last.kept;
    };
    return {
      findActive: (name) => (isKept({ name }) ? this.findActive(name) : undefined),
      get all() {
        return current().all;
      },
      get declared() {
        return current().declared;
      },
    };
  }

  setActive(names: readonly string[]): void {
    const wanted = new Set(names);
    const present = this.all.filter((tool) => tool.exposure !== "hidden").map((tool) => tool.name);
    this.select(
      [...this.#removed, ...present].filter((name) => !wanted.has(name)),
      this.#requested,
    );
  }

  declare(names: readonly string[]): void {
    const waiting = new Set(this.all.filter((tool) => tool.deferred && !tool.declared).map((tool) => tool.name));
    const fresh = new Set(names.filter((name) => waiting.has(name)));
    const requested = [...this.#requested.filter((name) => !fresh.has(name)), ...fresh];
    this.select([...this.#removed], requested.slice(-this.#session.limits.declaredTools));
  }

  get selection(): ToolSelection {
    return { removed: [...this.#removed], declared: this.#requested };
  }

  select(removed: readonly string[], requested: readonly string[]): void {
    const before = JSON.stringify(this.selection);
    this.#removed = new Set(removed);
    this.#requested = requested;
    if (JSON.stringify(this.selection) === before) return;
    this.#snapshot = undefined;
    this.#session.bridge.conversation?.toolSelectionChanged(this.selection);
  }

  #isActive({ facts }: RegisteredTool): boolean {
    return facts.exposure !== "hidden" && !this.#removed.has(facts.name);
  }

  #current(): Snapshot {
    if (this.#snapshot) return this.#snapshot;
    // By extension and name, not by arrival: servers that connect in another order must give the same request.
    const tools = this.#tools.holders.sort(
      (a, b) => a.extension.order - b.extension.order || (a.facts.name < b.facts.name ? -1 : 1),
    );
    const candidates = tools.filter((tool) => this.#isActive(tool)).map((tool) => tool.candidate);
    const loadout = planLoadout(candidates, this.#requested, this.#session.limits);
    const declared = new Set(loadout.declared);
    const infos = new Map(
      tools.map((tool) => {
        const { name } = tool.facts;
        const state = {
          active: this.#isActive(tool),
          deferred: loadout.deferred.has(name),
          declared: declared.has(name),
        };
        return [name, Object.freeze({ ...tool.facts, ...state })];
      }),
    );
    this.#snapshot = {
      all: Object.freeze([...infos.values()]),
      declared: Object.freeze(loadout.declared.flatMap((name) => infos.get(name) ?? []).map(asDeclared)),
    };
    return this.#snapshot;
  }
}
