import { errorMessage } from "@pi-host/core";
import type { Command } from "./shell.ts";

export interface JobOptions {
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
  #hasDropped = false;

  constructor(id: string, title: string, command: Command, { signal, timeoutMs, outputCharacters }: JobOptions) {
    this.id = id;
    this.title = title;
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

  /** The output that is new since the last call. */
  take(): string {
    this.#trim();
    const output = this.#command.readable(this.#unread.toWellFormed());
    const opening = this.#hasDropped ? "[The start of the output was dropped.]\n" : "";
    this.#unread = "";
    this.#hasDropped = false;
    return opening + output + this.#command.advice(this.exitCode ?? 0, output);
  }

  /** Ends all that it started, also after its shell has exited. */
  stop(): Promise<void> {
    this.#stop.abort();
    return this.ended;
  }

  #add(chunk: string): void {
    this.#unread += chunk;
    if (this.#unread.length > 2 * this.#limit) this.#trim();
  }

  #trim(): void {
    this.#hasDropped ||= this.#unread.length > this.#limit;
    this.#unread = this.#unread.slice(-this.#limit);
  }
}
