import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { errorMessage, oneLine, untilAborted } from "@pi-host/core";
import PQueue from "p-queue";
import type { Folders } from "../config/setup.ts";
import type { HarnessLimits } from "../limits.ts";
import type { Screen } from "../screen/screen.ts";
import { trustHash } from "./tree-hash.ts";
import { readTrusted, rememberTrusted } from "./trust-file.ts";

const MAX_FILES_NAMED = 20;

/** A file or folder that needs trust, with the other files whose change must end that trust. */
export interface TrustItem {
  readonly path: string;
  readonly alsoCovers?: () => string[];
}

export interface TrustParts {
  readonly folders: Folders;
  readonly limits: HarnessLimits;
  readonly screen: Screen;
  readonly closing: AbortSignal;
  /** The process trusts every project, without asking or remembering. */
  readonly trustsAll: boolean;
  /** Stops the extensions' clocks while the user is asked. */
  offTheClock<Value>(wait: () => Promise<Value>): Promise<Value>;
}

/** Keeps a project's code and configuration from being read until the user has agreed to exactly that content. */
export class ProjectTrust {
  readonly #parts: TrustParts;
  /** One question at a time, and none between `hold` and `ask`. */
  readonly #questions = new PQueue({ concurrency: 1 });
  /** What waits for the next question, so that everything asked for at the start makes one. */
  #batch?: { items: Map<string, TrustItem>; granted: Promise<ReadonlySet<string>> };
  readonly #refused = new Set<string>();

  constructor(parts: TrustParts) {
    this.#parts = parts;
  }

  /** Resolves to the paths that exist and may be read. */
  async request(wanted: readonly TrustItem[]): Promise<string[]> {
    const present = wanted.filter(({ path }) => existsSync(path));
    if (present.length === 0) return [];
    if (!this.#batch) {
      const items = new Map<string, TrustItem>();
      const granted = this.#questions.add(async () => {
        await Promise.resolve();
        this.#batch = undefined;
        return this.#decide([...items.values()]);
      });
      this.#batch = { items, granted };
    }
    const { items, granted } = this.#batch;
    for (const item of present) items.set(item.path, item);
    const paths = await granted;
    return present.map(({ path }) => path).filter((path) => paths.has(path));
  }

  /** Lets the questions be asked, and resolves when they are all answered. */
  ask(): Promise<void> {
    return this.#questions.start().onIdle();
  }

  /** Collects the requests while extensions load, so that they make one question. */
  hold(): void {
    this.#questions.pause();
  }

  async #decide(items: readonly TrustItem[]): Promise<ReadonlySet<string>> {
    const { closing, folders, screen, trustsAll } = this.#parts;
    const granted = new Set<string>();
    if (trustsAll) return new Set(items.map(({ path }) => path));
    try {
      const trusted = readTrusted(folders.home);
      const unknown = new Map<string, string>();
      for (const item of items) {
        const hash = await this.#hash(item);
        if (trusted[item.path]?.includes(hash)) granted.add(item.path);
        else if (!this.#refused.has(hash)) unknown.set(item.path, hash);
      }
      if (unknown.size === 0) return granted;
      if (!(await this.#askUser([...unknown.keys()]))) {
        for (const hash of unknown.values()) this.#refused.add(hash);
        return granted;
      }
      for (const item of items.filter(({ path }) => unknown.has(path))) {
        if ((await this.#hash(item)) !== unknown.get(item.path)) throw new Error("they changed while you were asked");
      }
      for (const path of unknown.keys()) granted.add(path);
      await rememberTrusted(folders.home, unknown).catch((error: unknown) =>
        screen.notify(`Your trust holds for this session only. ${errorMessage(error)}`, "warning"),
      );
    } catch (error) {
      if (!closing.aborted) screen.notify(`This project's files are not used: ${errorMessage(error)}`, "warning");
    }
    return granted;
  }

  #hash({ path, alsoCovers }: TrustItem): Promise<string> {
    return trustHash([path, ...(alsoCovers?.() ?? [])], this.#parts.limits);
  }

  async #askUser(paths: readonly string[]): Promise<boolean> {
    const { closing, folders, offTheClock, screen } = this.#parts;
    const { client } = screen;
    const { cwd } = folders;
    const files = paths
      .flatMap((path) => (statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : path))
      .map((path) => oneLine(relative(cwd, path), 120));
    if (files.length === 0) return false;
    const named = files.slice(0, MAX_FILES_NAMED);
    if (files.length > named.length) named.push(`and ${files.length - named.length} more`);
    if (!client.requestTrust) {
      const advice = "Trust it in an editor, or pass --trust-project.";
      screen.notify(`This project is not trusted, so these are not used: ${named.join(", ")}. ${advice}`, "warning");
      return false;
    }
    const message = `These files in ${oneLine(cwd)} can run code with your rights or instruct the model:\n${named.map((name) => `- ${name}`).join("\n")}`;
    const request = {
      title: "Trust this project?",
      message,
      summary: `The agent would run or obey ${named.join(", ")}`,
    };
    const question = () => untilAborted(client.requestTrust?.(request, closing), closing);
    return (await offTheClock(question)) === true;
  }
}
