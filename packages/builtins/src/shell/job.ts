import { errorMessage } from "@pi-host/core";
import type { Command } from "./shell.ts";

/** An unfinished word of this length may be most of a secret. One that is longer than any secret is given as it is. */
const WITHHELD_WORD = { min: 12, max: 4_096 };

export interface JobOptions {
  readonly cwd: string;
  /** The session's end. */
  readonly signal: AbortSignal;
  readonly timeoutMs?: number;
  /** How much unread output is kept. It is in memory, and nothing of it on disk. */
  readonly outputCharacters: number;
}

/** A command that runs in the background. */
export class Job {
  readonly id: string;
  readonly title: string;
  readonly cwd: string;
  readonly startedAt: number = Date.now();
  /** Rejects when it was not allowed to start. */
  readonly started: Promise<void>;
  readonly ended: Promise<void>;
  /** Such as "exited with code 1". It is absent while the job runs. */
  outcome?: string;
  exitCode?: number;
  readonly #command: Command;
  readonly #stop = new AbortController();
  readonly #limit: number;
  #unread = "";
  #hasNew = false;
  #hasDropped = false;

  constructor(id: string, title: string, command: Command, { cwd, signal, timeoutMs, outputCharacters }: JobOptions) {
    this.id = id;
    this.title = title;
    this.cwd = cwd;
    this.#command = command;
    this.#limit = outputCharacters;
    const start = Promise.withResolvers<void>();
    this.started = start.promise;
    const ending = AbortSignal.any([signal, this.#stop.signal]);
    const running = command.run({
      signal: ending,
      outlivesExtension: true,
      timeout: timeoutMs,
      maxBuffer: 1,
      onStart: start.resolve,
      onOutput: (chunk) => this.#add(chunk),
    });
    this.ended = running.then(
      ({ code, killed }) => {
        if (killed) this.outcome = ending.aborted ? "was stopped" : "timed out";
        else [this.outcome, this.exitCode] = [`exited with code ${code}`, code];
      },
      (error: unknown) => {
        this.outcome = `could not start: ${errorMessage(error)}`;
        start.reject(error);
      },
    );
  }

  get wasStopped(): boolean {
    return this.#stop.signal.aborted;
  }

  /** The output that is new since the last call. An unfinished word comes again, since no redactor knows half a secret. */
  take(): string {
    this.#trim();
    const word = this.outcome === undefined ? this.#unfinishedWord() : "";
    const isWithheld = word.length >= WITHHELD_WORD.min;
    const text = isWithheld ? this.#unread.slice(0, -word.length) : this.#unread;
    const output = this.#hasNew ? this.#command.readable(text.toWellFormed()) : "";
    const opening = this.#hasDropped ? "[The start of the output was dropped.]\n" : "";
    this.#unread = word;
    this.#hasNew = isWithheld;
    this.#hasDropped = false;
    return opening + output + this.#command.advice(this.exitCode ?? 0, output);
  }

  /** Ends all that it started, also after its shell has exited. */
  stop(): Promise<void> {
    this.#stop.abort();
    return this.ended;
  }

  #unfinishedWord(): string {
    const word = this.#unread.slice(-WITHHELD_WORD.max).split(/\s/).at(-1) ?? "";
    return word.length < WITHHELD_WORD.max ? word : "";
  }

  #add(chunk: string): void {
    this.#hasNew = true;
    this.#unread += chunk;
    if (this.#unread.length > 2 * this.#limit) this.#trim();
  }

  #trim(): void {
    this.#hasDropped ||= this.#unread.length > this.#limit;
    this.#unread = this.#unread.slice(-this.#limit);
  }
}
