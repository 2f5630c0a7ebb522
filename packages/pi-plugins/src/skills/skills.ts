import { dirname } from "node:path";
import {
  type CommandContext,
  type Disposer,
  type ExtensionAPI,
  errorMessage,
  oneLine,
  type ToolContext,
} from "@pi-host/core";
import { READ_ONLY_TOOLS } from "@pi-host/support/agent-files";
import type { AgentDefinition } from "@pi-host/support/shared-hooks";
import * as z from "zod";
import type { Skill } from "../formats/documents.ts";
import { overridden, whyNotAllowed } from "../setup/policy.ts";
import { modelFor, type Settings } from "../setup/settings.ts";
import type { Setup } from "../setup/setup.ts";
import { addRule, parseRule } from "../translate/rules.ts";
import { offerAgents } from "./agents.ts";
import { expandSkill, variableOf } from "./expand.ts";
import { describeSkills } from "./listing.ts";

const MAX_TITLE_LENGTH = 80;
/** These ask nothing themselves, so allowing them grants nothing. */
const UNASKED_TOOLS = [...READ_ONLY_TOOLS, "task", "todo", "skill", "tool_search"];
/** Claude Code runs these unasked, so its commands often show their output without listing them in `allowed-tools`. */
const GIT_QUERIES = ["status *", "diff *", "log *", "show *", "rev-parse *", "branch --show-current", "branch"].map(
  (rest) => `Bash(git ${rest})`,
);

export interface SkillParts {
  readonly pi: ExtensionAPI;
  readonly settings: Settings;
  readonly setup: Setup;
  readonly mayRunCommands: boolean;
  /** Runs the hooks on what the user typed, and resolves to whether it may go on. */
  submit(ctx: CommandContext, prompt: string): Promise<boolean>;
  used(skill: Skill): void;
}

/** Skills and commands: a slash command for the user, and the tool `skill` for the model. */
export class Skills {
  readonly #parts: SkillParts;
  /** By name, in lower case. */
  readonly #skills = new Map<string, Skill>();
  /** Takes back what skills have set for the current prompt. */
  readonly #undo: (() => unknown)[] = [];
  #agents: AgentDefinition[] = [];

  constructor(parts: SkillParts) {
    this.#parts = parts;
  }

  /** Of two skills with one name, the earlier counts. */
  register(): void {
    const { pi, settings, setup } = this.#parts;
    const { sources } = setup;
    const taken = new Map(pi.getCommands().flatMap(({ name, owner, builtin }) => (builtin ? [] : [[name, owner]])));
    for (const skill of sources.flatMap((source) => source.skills).flatMap((each) => overridden(setup, each) ?? [])) {
      const { name, source } = skill;
      const rival = this.#skills.get(name.toLowerCase());
      const holder = rival?.file ?? (skill.forUser ? taken.get(name) : undefined);
      if (holder) source.unsupported.add(`/${name}, because ${holder} has that name`);
      if (!rival) this.#skills.set(name.toLowerCase(), skill);
      pi.addReadablePath(source.kind === "plugin" ? source.root : dirname(skill.file));
      if (!holder && skill.forUser) this.#addCommand(skill);
    }
    this.#agents = offerAgents(pi, sources, this.#skills, settings);
    if (this.#skills.size > 0) pi.on("agent_settled", () => this.#endPrompt());
    const offered = [...this.#skills.values()].filter(({ forModel }) => forModel);
    if (offered.length > 0) this.#addTool(offered);
  }

  #addCommand(skill: Skill): void {
    const { pi } = this.#parts;
    const { name, description, argumentHint = "[arguments]", source } = skill;
    const handler = (args: string, ctx: CommandContext): Promise<void> => this.#runCommand(skill, args, ctx);
    try {
      pi.registerCommand(name, {
        description: oneLine(description || name, 200),
        argumentHint,
        fromFile: true,
        handler,
      });
    } catch (error) {
      source.problems.add(`${skill.file}: ${errorMessage(error)}`);
    }
  }

  async #runCommand(skill: Skill, args: string, ctx: CommandContext): Promise<void> {
    const { pi, settings, submit } = this.#parts;
    const typed = `/${skill.name} ${args}`.trim();
    if (!(await submit(ctx, typed))) return;
    let startsRun = false;
    try {
      const text = await this.#use(skill, args, ctx, { isTyped: true });
      ctx.signal.throwIfAborted();
      // The host would take the title from the message, which starts the same way every time.
      if (!pi.getSessionName()) pi.setSessionName(oneLine(typed, MAX_TITLE_LENGTH));
      if (skill.fork) return pi.sendMessage({ customType: "skill", content: `${typed}\n\n${text}`, display: true });
      if (text === "") throw new Error("it needs arguments");
      const [model, before] = [modelFor(settings, skill.model), ctx.model];
      if (model && before) {
        if (await pi.setModel(model)) this.#undo.push(() => pi.setModel(before));
        else pi.notify(`${model}, which plugins.models names, is unknown or has no key.`, "warning");
      }
      pi.sendUserMessage(text);
      startsRun = true;
    } finally {
      if (!startsRun) await this.#endPrompt();
    }
  }

  #addTool(offered: readonly Skill[]): void {
    const { pi } = this.#parts;
    pi.addPromptSection("skills", () => describeSkills(offered, pi.getActiveTools().includes("skill")));
    pi.registerTool({
      name: "skill",
      description: "Loads one of the skills from plugins and .claude, and returns its instructions.",
      parameters: z.object({ skill: z.string(), args: z.string().optional() }),
      // Sandboxed code must not gain what a skill allows.
      exposure: "model-only",
      executionMode: "sequential",
      actsOnlyThroughTools: true,
      card: ({ skill }) => ({ kind: "read", title: `Skill ${oneLine(skill, MAX_TITLE_LENGTH)}` }),
      execute: async (_id, { skill: wanted, args = "" }, _signal, _onUpdate, ctx) => {
        const name = wanted.trim().replace(/^\//, "").toLowerCase();
        const skill = offered.find((each) => each.name.toLowerCase() === name);
        if (!skill) {
          // Not taken in its place, because rules and hooks have judged the name as it was given.
          const whole = offered.flatMap((each) => (each.name.toLowerCase().endsWith(`:${name}`) ? each.name : []));
          const advice = whole.length > 0 ? `: ${whole.join(" or ")}` : " from the list";
          throw new Error(`There is no skill "${oneLine(wanted, 80)}". Give its whole name${advice}.`);
        }
        const text = await this.#use(skill, args.trim(), ctx, { isTyped: false });
        return { content: [{ type: "text", text: text || "The skill is empty." }] };
      },
    });
  }

  /** The model picks a skill unasked, so picking one must not be a way around the user's questions. */
  async #mayGrant({ name, allowedTools }: Skill, ctx: ToolContext): Promise<boolean> {
    const { pi } = this.#parts;
    const rules = allowedTools.filter((rule) => !UNASKED_TOOLS.includes(parseRule(rule).tool ?? "read"));
    if (rules.length === 0 || ["allow-all", "read-only"].includes(pi.getMode())) return false;
    return ctx.ui.confirm(`Let the skill ${name} use these without asking, until your next prompt?`, rules.join(", "));
  }

  /** Resolves to the skill's text, or to the answer of its child. */
  async #use(skill: Skill, args: string, ctx: ToolContext, { isTyped }: { isTyped: boolean }): Promise<string> {
    const { pi, mayRunCommands, setup, used } = this.#parts;
    const { source, file } = skill;
    const fill = (rule: string): string =>
      rule.replace(/\$\{([\w.]+)\}/g, (whole, name: string) => variableOf(pi, skill, name) ?? whole);
    const allow = (rules: readonly string[]): Disposer[] =>
      rules.map(fill).flatMap((text) => {
        try {
          if (whyNotAllowed(setup, source, text)) return [];
          return addRule(pi, source, { decision: "allow", text, origin: file }) ?? [];
        } catch (error) {
          source.problems.add(`${file}: ${errorMessage(error)}`);
          return [];
        }
      });
    // One that cannot be read throws, so the skill is not used without its limit.
    for (const text of skill.disallowedTools.map(fill)) {
      this.#undo.push(addRule(pi, source, { decision: "deny", text, origin: file }) ?? (() => {}));
    }
    const grantsTools = isTyped || (await this.#mayGrant(skill, ctx));
    this.#undo.push(...allow(grantsTools ? skill.allowedTools : []));
    source.makeDataFolder();
    used(skill);
    const queries = allow(isTyped ? GIT_QUERIES : []);
    const text = await expandSkill(skill, { pi, ctx, args, mayRunCommands }).finally(() => {
      for (const dispose of queries) dispose();
    });
    return skill.fork ? this.#fork(skill, text, ctx) : text;
  }

  async #fork({ fork, source, model, name }: Skill, prompt: string, ctx: ToolContext): Promise<string> {
    const wanted = fork?.agent ?? "general-purpose";
    const names = [source.scoped(wanted), wanted].map((each) => each.toLowerCase());
    const agent = this.#agents.find((each) => names.includes(each.name.toLowerCase()));
    // It may have been left out for a limit that cannot be held.
    if (!agent && !/^(general(-purpose)?|explore|plan)$/i.test(wanted))
      throw new Error(`its agent ${wanted} is not loaded`);
    const { system, excludeTools, maxTurns } = agent ?? {};
    const tools = agent?.tools ?? (/^(explore|plan)$/i.test(wanted) ? READ_ONLY_TOOLS : undefined);
    const chosen = modelFor(this.#parts.settings, model) ?? agent?.model;
    const run = (cwd?: string) =>
      ctx.runAgent({ label: name, prompt, system, tools, excludeTools, maxTurns, model: chosen, cwd });
    if (!agent?.isolation) return (await run()).text;
    const { inWorktree } = await import("@pi-host/support/worktree");
    const { worktreeVoter } = await import("@pi-host/support/worktree-guard");
    const { pi } = this.#parts;
    const { result, kept } = await inWorktree(pi, { label: name, signal: ctx.signal }, (cwd) => {
      const release = pi.on("tool_permission", worktreeVoter(pi.cwd, cwd));
      return run(cwd).finally(release);
    });
    return kept ? `${result.text}\n\n${kept}` : result.text;
  }

  async #endPrompt(): Promise<void> {
    await Promise.all(this.#undo.splice(0).map((undo) => undo()));
  }
}
