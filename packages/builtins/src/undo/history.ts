import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CommandContext, type ExtensionAPI, errorMessage, oneLine, type SessionEntry } from "@pi-host/core";
import { runningJobs } from "@pi-host/support/shared-hooks";
import type { Limits } from "../limits.ts";
import { jobsStartedIn } from "../shell/job-log.ts";
import { inlineCode } from "../support/markup.ts";
import { grouped } from "../support/text.ts";
import type { ChangeSet } from "./changes.ts";
import { keptIn } from "./kept-files.ts";
import { appendNote, type Note, noteIn, unfinishedNotes } from "./notes.ts";
import { isAboutFile, Plan } from "./plan.ts";
import { describePrompts, interruptedTools, type Prompt, promptsFrom, promptsIn, textOf } from "./prompts.ts";
import { askAboutUnsure } from "./question.ts";
import type { Recorder } from "./recorder.ts";
import { type Gaps, Report } from "./report.ts";
import { Restoration } from "./restore.ts";

/** How many of the latest prompts `/rewind` offers. Its argument reaches the others. */
const OFFERED_PROMPTS = 20;
/** The user sees the command running and can cancel it. */
const RESTORE_MS = 3_600_000;

const SCOPES = {
  "The conversation and the files": undefined,
  "Only the files": "files",
  "Only the conversation": "conversation",
} as const;

interface Request {
  readonly number?: string;
  /** Whether to take back what changed while a command ran. */
  readonly answer?: "yes" | "no";
  readonly only?: "files" | "conversation";
}

/** Putting files back, with the move of the conversation that goes with it. */
interface Move {
  readonly plan: Plan;
  readonly gaps: Gaps;
  /** Where the conversation goes, unless it stays. */
  readonly targetId?: string;
  readonly note: Note & { readonly command: string };
}

function parse(args: string, usage: string, { takesNumber }: { takesNumber: boolean }): Request {
  const words = args.split(/\s+/).filter((word) => word !== "");
  const take = <Name extends string>(names: readonly Name[]): Name | undefined => {
    const name = names.find((each) => words.includes(`--${each}`));
    if (name) words.splice(words.indexOf(`--${name}`), 1);
    return name;
  };
  const [answer, only] = [take(["yes", "no"] as const), take(["files", "conversation"] as const)];
  const number = takesNumber && !words[0]?.startsWith("--") ? words.shift() : undefined;
  if (words[0] !== undefined) throw new Error(`"${oneLine(words[0], 40)}" does not fit: ${usage}`);
  return { number, answer, only };
}

/** `/undo`, `/redo`, `/rewind` and `/diff`. All that they know is on the disk, so they work after a restart. */
export class History {
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  readonly #recorder: Recorder;
  readonly #ctx: CommandContext;
  readonly #report: Report;
  /** Why some commands' changes have no record. */
  #unrecorded: readonly string[] = [];

  constructor(pi: ExtensionAPI, limits: Limits, recorder: Recorder, ctx: CommandContext) {
    this.#pi = pi;
    this.#limits = limits;
    this.#recorder = recorder;
    this.#ctx = ctx;
    this.#report = new Report(pi, limits);
  }

  async undo(args: string): Promise<void> {
    const usage = "/undo [--yes | --no] [--files | --conversation]. To go further back, use /rewind";
    const request = parse(args, usage, { takesNumber: false });
    await this.#recover(request);
    const prompts = this.#prompts();
    if (prompts.length === 0) return this.#ctx.reply("There is nothing to undo.");
    await this.#takeBack(prompts, prompts.slice(-1), request, "/undo");
  }

  async rewind(args: string): Promise<void> {
    const { ui, reply } = this.#ctx;
    const request = parse(args, "/rewind [number] [--yes | --no] [--files | --conversation]", { takesNumber: true });
    await this.#recover(request);
    const prompts = this.#prompts();
    if (prompts.length === 0) return reply("There is nothing to rewind.");
    let { number, only } = request;
    if (number === undefined) {
      const offered = prompts.map((prompt, index) => [index + 1, textOf(prompt)] as const).slice(-OFFERED_PROMPTS);
      const choices = offered.map(([each, text]) => `${each}. ${text}`).reverse();
      number = (await ui.select("Take back which prompt, with all after it?", choices))?.split(".")[0];
      if (number === undefined) {
        const list = offered.map(([each, text]) => `${each}. ${inlineCode(text)}`).join("\n");
        const usage =
          "`/rewind NUMBER` takes back that prompt and all after it. Add `--files` or `--conversation` for only that.";
        return reply(`${usage}\n\n${list}`);
      }
      if (!only && promptsFrom(prompts, number).some(({ records }) => records.length > 0)) {
        const scope = await ui.select("Take back what?", Object.keys(SCOPES) as (keyof typeof SCOPES)[]);
        if (scope === undefined) return reply("Nothing was taken back.");
        only = SCOPES[scope];
      }
    }
    await this.#takeBack(prompts, promptsFrom(prompts, number), { ...request, only }, `/rewind ${number}`);
  }

  async redo(args: string): Promise<void> {
    if (args !== "") throw new Error("/redo takes no argument");
    const { sessionManager, reply } = this.#ctx;
    const standing = this.#prompts();
    const rewoundTo = standing.at(-1)?.entry.id ?? null;
    const ofFiles = this.#lastRewindOfFiles(standing.at(-1)?.entries ?? []);
    const rewind = sessionManager
      .getEntries()
      .findLast((entry) => entry.id === ofFiles?.id || noteIn(entry)?.rewoundTo === rewoundTo);
    if (!rewind) return reply("There is nothing to redo.");

    const isOfFiles = rewind.id === ofFiles?.id;
    const branch = sessionManager.getBranch(rewind.id);
    // A command that was cut short and given again has left several notes.
    const attempts = unfinishedNotes(branch).filter(
      (note) => note.command !== "/redo" && !note.filesOnly === !isOfFiles,
    );
    const { sets, problems } = this.#read(attempts.flatMap(({ changes }) => changes ?? []));
    const move = { plan: await this.#plan(sets), gaps: { misses: [], problems } };
    if (isOfFiles) {
      const files = await this.#move({ ...move, note: { command: "/redo", filesOnly: true, reverses: rewind.id } });
      this.#tellModel("The user has brought back the changes to files that they had taken back.");
      return reply(`Brought back the files.\n\n${files}`);
    }
    const prompts = this.#prompts(branch).slice(standing.length);
    const files = await this.#move({ ...move, targetId: rewind.id, note: { command: "/redo" } });
    if (files) reply(`Brought back ${describePrompts(prompts)}.\n\n${files}`);
  }

  async diff(args: string): Promise<void> {
    const { signal, reply } = this.#ctx;
    await this.#recover();
    const prompts = args === "" ? this.#prompts() : promptsFrom(this.#prompts(), args);
    const { sets, problems } = this.#read(prompts.flatMap(({ records }) => records));
    const { describeChanges } = await import("./diff.ts");
    const changes = { plan: await this.#plan(sets), misses: sets.flatMap(({ misses }) => misses) };
    const text = await describeChanges(changes, { report: this.#report, limits: this.#limits, signal });
    const gaps = new Set([...problems, ...this.#unrecorded, ...prompts.flatMap((prompt) => prompt.problems)]);
    reply([text, ...[...gaps].map((problem) => `Some changes may be missing: ${problem}`)].join("\n\n"));
  }

  async #recover({ only }: Request = {}): Promise<void> {
    if (only !== "conversation") this.#unrecorded = await this.#recorder.recover();
  }

  #prompts(branch: readonly SessionEntry[] = this.#ctx.sessionManager.getBranch()): Prompt[] {
    return promptsIn(branch, this.#recorder.store);
  }

  /** The last attempt of the last rewind of files that is not reversed yet. */
  #lastRewindOfFiles(entries: readonly SessionEntry[]): SessionEntry | undefined {
    const ended = entries.filter(
      (entry, index) => noteIn(entry)?.filesOnly && noteIn(entries[index + 1] ?? entry)?.ended,
    );
    const reversed = new Set(ended.map((entry) => noteIn(entry)?.reverses));
    return ended.findLast((entry) => !noteIn(entry)?.reverses && !reversed.has(entry.id));
  }

  async #takeBack(
    all: readonly Prompt[],
    prompts: readonly Prompt[],
    { answer, only }: Request,
    name: string,
  ): Promise<void> {
    const ctx = this.#ctx;
    const command = only ? `${name} --${only}` : name;
    const ofFiles = only === "conversation" ? [] : prompts;
    const { sets, problems } = this.#read(ofFiles.flatMap(({ records }) => records));
    problems.push(...this.#unrecorded, ...ofFiles.flatMap((prompt) => prompt.problems));
    const tools = this.#pi.getAllTools();
    const harmless = tools
      .filter((tool) => tool.annotations.readOnlyHint || tool.actsOnlyThroughTools)
      .map((tool) => tool.name);
    if (ofFiles.flatMap(interruptedTools).some((tool) => !harmless.includes(tool)))
      problems.push("the agent was stopped during a call");

    const { jobs } = await this.#pi.callHook(runningJobs, { jobs: [] }, { signal: ctx.signal });
    const named = (command: string): string => `the job ${inlineCode(oneLine(command, 80))}`;
    problems.push(...jobs.map(({ command }) => `${named(command)} still runs, and \`/jobs\` can stop it`));
    for (const { id, title } of jobsStartedIn(ofFiles.flatMap(({ entries }) => entries))) {
      if (!jobs.some((job) => job.id === id)) problems.push(`${named(title)} ran in the background`);
    }

    const plan = await this.#plan(sets);
    if (answer === "no") plan.decline();
    if (!answer && !(await askAboutUnsure(plan, command, this.#report, ctx))) {
      // A script must not take this for done.
      if (!ctx.hasUI) throw new Error(`nobody can be asked, so give ${command} --yes or --no`);
      return;
    }

    const move = { plan, gaps: { misses: sets.flatMap(({ misses }) => misses), problems } };
    const what = describePrompts(prompts);
    if (only === "files") {
      const files = await this.#move({ ...move, note: { command, filesOnly: true } });
      this.#tellModel(
        `The user has taken back the changes to files since the prompt ${what}. Read a file again before you rely on it.`,
      );
      return ctx.reply(`Took back the files of ${what}. The conversation stays. \`/redo\` reverses this.\n\n${files}`);
    }
    const rewoundTo = all.at(-prompts.length - 1)?.entry.id ?? null;
    const files = await this.#move({ ...move, targetId: prompts[0]?.entry.id, note: { command, rewoundTo } });
    if (files)
      ctx.reply(`Took back ${what}. \`/redo\` reverses this.\n\n${only ? "The files stay as they are." : files}`);
  }

  #read(names: readonly string[]): { sets: ChangeSet[]; problems: string[] } {
    const sets = names.flatMap((name) => this.#recorder.store.read(name) ?? []);
    return { sets, problems: sets.length < names.length ? ["their record has expired"] : [] };
  }

  #plan(sets: readonly ChangeSet[]): Promise<Plan> {
    return new Plan(this.#pi, this.#limits, this.#recorder.privacy).read(sets, this.#ctx.signal);
  }

  #tellModel(content: string): void {
    this.#pi.sendMessage({ customType: "undo", content, display: false }, { deliverAs: "nextTurn" });
  }

  /**
   * Resolves to what became of the files. They go first, once the other extensions have agreed, and the conversation
   * moves only when all are done. So after a cancel, a failure or a kill, the same command finishes the job.
   */
  async #move({ plan, gaps, targetId, note }: Move): Promise<string | undefined> {
    const pi = this.#pi;
    const { navigateTree, reply, signal, sessionManager } = this.#ctx;
    const keptBefore = unfinishedNotes(sessionManager.getEntries())
      .flatMap(({ kept }) => (kept ? join(keptIn(pi.dataDir), kept) : []))
      .filter((folder) => existsSync(folder));
    const restoration = new Restoration(pi, plan);
    let attempt: Promise<string | undefined> | undefined;
    const restore = (): Promise<string | undefined> => (attempt ??= this.#restore(restoration, note));
    const tellOfCancel = (): void => {
      if (attempt) pi.notify(this.#cutShort(restoration, note.command), "warning");
    };

    let cancelled = false;
    signal.addEventListener("abort", tellOfCancel);
    const restoreFirst = (): Promise<{ cancel: boolean }> =>
      restore().then(
        () => ({ cancel: restoration.failures.size > 0 }),
        () => ({ cancel: true }),
      );
    const unregister = pi.on("session_before_tree", restoreFirst, { order: "last", timeoutMs: RESTORE_MS });
    try {
      if (targetId === undefined) await restore();
      else ({ cancelled } = await navigateTree(targetId));
    } finally {
      unregister();
      signal.removeEventListener("abort", tellOfCancel);
    }

    const record = await attempt;
    const files = this.#report.describe(restoration, gaps, keptBefore);
    if (restoration.failures.size > 0) {
      reply(`${this.#cutShort(restoration, note.command)}\n\n${files}`);
      const way = note.rewoundTo === undefined ? "" : `, or ${note.command} --conversation to leave the rest`;
      throw new Error(`some files could not be written. Mend that, and give ${note.command} again${way}`);
    }
    // Another last handler may have cancelled after ours.
    if (cancelled && record) await this.#restore(new Restoration(pi, await this.#plan(this.#read([record]).sets)));
    // Only a rewind leaves its note behind on another branch.
    if (attempt && (cancelled || note.rewoundTo === undefined)) appendNote(pi, { ended: true });
    if (!cancelled) return files;
    reply("An extension cancelled this, and nothing has changed.");
    return undefined;
  }

  /** Resolves to the name of the record that reverses it. */
  async #restore(restoration: Restoration, note?: Note): Promise<string | undefined> {
    const { store, announcements } = this.#recorder;
    let record: string | undefined;
    try {
      record = store.write((writer) => restoration.describe(writer));
      if (note) appendNote(this.#pi, { ...note, changes: record, kept: restoration.kept.name });
    } catch (error) {
      throw new Error(`nothing was changed, because no record could be written: ${errorMessage(error)}`);
    }
    const writes = restoration.routes.map(({ path, current, target }) => ({ path, before: current, after: target }));
    const end = announcements.begin(this.#pi.sessionId, writes);
    await this.#recorder.alone(() => restoration.apply(this.#ctx.signal)).finally(end);
    return record;
  }

  #cutShort({ routes, restored, removed, kept }: Restoration, command: string): string {
    const [done, all] = [restored.length + removed.length, routes.filter(isAboutFile).length];
    const where = kept.isEmpty ? "" : ` What it replaced or removed is kept in ${kept.folder}`;
    const progress = `${grouped(done)} of ${grouped(all)} files are done, and the conversation has not moved`;
    return `${command} was cut short: ${progress}. Give it again to finish.${where}`;
  }
}
