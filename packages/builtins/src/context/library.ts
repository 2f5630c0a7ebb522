import { basename, dirname } from "node:path";
import { type Disposer, type ExtensionAPI, errorMessage, oneLine, type Resources } from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { resolvePath } from "../files/paths.ts";
import type { Limits } from "../limits.ts";
import type { FileCommand } from "./file-command.ts";
import type { MarkdownFiles } from "./markdown-files.ts";
import { findSkills, parseSkill } from "./skills.ts";
import { findTemplates, parseTemplate } from "./templates.ts";

const MAX_TITLE_LENGTH = 80;

/** Of two files that define one command, the one from the earlier origin counts. */
const ORIGINS = ["project", "user", "package"] as const;
export type Origin = (typeof ORIGINS)[number];

/** The prompt templates and skills of a session, each as a slash command. */
export class Library {
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  readonly #files: MarkdownFiles;
  readonly #entries = new Map<string, { command: FileCommand; origin: Origin; dispose: Disposer }>();
  /** Takes back the rules of the skills that this prompt has used. */
  readonly #limitsInForce = new Map<FileCommand, Disposer>();
  #isWatching = false;

  constructor(pi: ExtensionAPI, limits: Limits, files: MarkdownFiles) {
    this.#pi = pi;
    this.#limits = limits;
    this.#files = files;
  }

  get commands(): FileCommand[] {
    return [...this.#entries.values()].map(({ command }) => command);
  }

  async load(origin: Origin, { promptPaths, skillPaths }: Resources): Promise<void> {
    const absolute = (path: string): string => resolvePath(this.#pi, path);
    const found: (FileCommand | undefined)[] = [];
    for (const path of promptPaths.map(absolute).flatMap(findTemplates)) {
      found.push(await this.#files.load(path, (text) => parseTemplate(path, text)));
    }
    for (const path of skillPaths.flatMap((root) => findSkills(absolute(root), this.#limits))) {
      found.push(await this.#files.load(path, (text) => parseSkill(path, text, this.#limits)));
    }
    // In one go, so that the editor is sent the new list once.
    for (const command of found.filter((each) => each !== undefined)) {
      try {
        this.#add(command, origin);
      } catch (error) {
        this.#files.leaveOut(command.path, errorMessage(error));
      }
    }
  }

  #isSandboxed(path: string): boolean {
    return this.#pi.getExtensions().some(({ sandboxed, source }) => sandboxed && source && isInside(source, path));
  }

  #enforce(command: FileCommand): void {
    const { denies = [], path } = command;
    if (denies.length === 0 || this.#limitsInForce.has(command)) return;
    this.#limitsInForce.set(command, this.#pi.addPermissionRules({ deny: denies }, { source: path }));
  }

  /** The model uses a skill by reading its file. */
  #watchLimitedSkills(): void {
    if (this.#isWatching) return;
    this.#isWatching = true;
    this.#pi.on("tool_execution_start", ({ effects }) => {
      const read = effects.reads.map(canonicalPath);
      for (const command of this.commands) {
        if (command.denies?.length && read.includes(canonicalPath(command.path))) this.#enforce(command);
      }
    });
    this.#pi.on("agent_settled", () => {
      for (const takeBack of this.#limitsInForce.values()) takeBack();
      this.#limitsInForce.clear();
    });
  }

  #add(command: FileCommand, origin: Origin): void {
    const pi = this.#pi;
    const { name, path, description, argumentHint } = command;
    const rival = this.#entries.get(name);
    if (rival && ORIGINS.indexOf(rival.origin) <= ORIGINS.indexOf(origin)) {
      pi.log.info(`/${name} comes from ${rival.command.path}, not from ${path}`);
      return;
    }
    rival?.dispose();
    if (origin === "package" && this.#isSandboxed(path) && pi.getCommands().some((each) => each.name === name)) {
      throw new Error(`there is a command /${name} already, which a sandboxed package cannot replace`);
    }

    const handler = (args: string): void => {
      const message = command.expand(args);
      if (message.trim() === "") throw new Error(`/${name} needs arguments`);
      // The host would take the title from the message, which starts the same way every time.
      if (!pi.getSessionName()) pi.setSessionName(oneLine(`/${name} ${args}`, MAX_TITLE_LENGTH));
      this.#enforce(command);
      pi.sendUserMessage(message);
    };
    if (command.denies?.length) {
      // A rule that cannot be read throws here, and the skill is left out.
      pi.addPermissionRules({ deny: command.denies })();
      this.#watchLimitedSkills();
    }
    const definition = { description, argumentHint, fromFile: true, handler };
    const dispose = command.isHidden ? () => {} : pi.registerCommand(name, definition);
    pi.addReadablePath(/^skill\.md$/i.test(basename(path)) ? dirname(path) : path);
    this.#entries.set(name, { command, origin, dispose });
  }
}
