import { type Disposer, oneLine, untilAborted } from "@pi-host/core";
import PQueue from "p-queue";
import type { Screen } from "../screen/screen.ts";

const MAX_PROBLEM_LENGTH = 800;
const MAX_PROBLEMS_NAMED = 10;

function listed(problems: readonly string[]): string {
  const lines = problems.slice(0, MAX_PROBLEMS_NAMED).map((problem) => `- ${problem}`);
  if (problems.length > lines.length) lines.push(`- and ${problems.length - lines.length} more`);
  return lines.join("\n");
}

/** The restrictions that should hold in a session and do not. No call runs until the user has agreed to do without. */
export class MissingGuards {
  readonly #screen: Screen;
  readonly #reports = new Set<{ problem: string }>();
  /** Whether the user goes on without it, by problem. */
  readonly #answers = new Map<string, boolean>();
  /** Calls that come together wait for one answer. */
  readonly #questions = new PQueue({ concurrency: 1 });

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** The problems that stop calls now. */
  get open(): string[] {
    const problems = new Set([...this.#reports].map(({ problem }) => problem));
    return [...problems].filter((problem) => this.#answers.get(problem) !== true);
  }

  /** `problem` says what is missing, and how to mend or disable it. */
  report(problem: string): Disposer {
    const report = { problem: oneLine(problem, MAX_PROBLEM_LENGTH) };
    this.#reports.add(report);
    return () => void this.#reports.delete(report);
  }

  /** After a reload, a no is asked again. So is a yes, should a problem that was mended come back. */
  reconsider(): void {
    const present = new Set([...this.#reports].map(({ problem }) => problem));
    for (const [problem, goesOn] of this.#answers) {
      if (!goesOn || !present.has(problem)) this.#answers.delete(problem);
    }
  }

  /** Asks if need be. Resolves to why no call may run, or to nothing. */
  refusal(signal: AbortSignal): Promise<string | undefined> {
    return this.#questions.add(() => this.#decide(signal), { signal });
  }

  async #decide(signal: AbortSignal): Promise<string | undefined> {
    const { client } = this.#screen;
    const unasked = this.open.filter((problem) => !this.#answers.has(problem));
    const ask = client.requestTrust?.bind(client) ?? client.dialogs?.confirm?.bind(client.dialogs);
    if (!ask && unasked.length > 0) {
      this.#screen.notify(`Tool calls are refused, because a guard is not in force:\n${listed(unasked)}`, "error");
      for (const problem of unasked) this.#answers.set(problem, false);
    } else if (ask && unasked.length > 0) {
      const question = {
        title: "Go on without this guard?",
        message: `Calls that it would have stopped will run.\n${listed(unasked)}`,
        summary: unasked.join(" "),
        labels: { yes: "Go on without it", no: "Refuse tool calls" },
      };
      const goesOn = (await untilAborted(ask(question, signal), signal)) === true;
      for (const problem of unasked) this.#answers.set(problem, goesOn);
    }
    if (this.open.length === 0) return undefined;
    const cause = ask ? "the user will not go on without it" : "nobody can be asked whether to go on without it";
    return `a guard is not in force, and ${cause}. No tool runs until the user has mended this:\n${listed(this.open)}`;
  }
}
