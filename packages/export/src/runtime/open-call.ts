import type { ToolResult, Vote } from "@pi-host/core";
import type { AdmittedCall, Authorization, PreparedToolCall, ToolRefusal } from "@pi-host/core/host";

/** One of our calls that has been admitted, with the votes that the agent is yet to weigh. */
export interface Part {
  readonly admitted: AdmittedCall;
  readonly authorization?: Authorization;
}

interface Run {
  readonly given: PromiseWithResolvers<ToolResult>;
  readonly passed: Promise<ToolResult>;
}

/** A call of the agent's between its gates and its end. The agent reports each step by a hook of its own. */
export class OpenCall {
  readonly isOwn: boolean;
  readonly #parts: readonly Part[];
  #runs?: Promise<Run[]>;

  constructor(parts: readonly Part[], isOwn: boolean) {
    this.#parts = parts;
    this.isOwn = isOwn;
  }

  get prepared(): PreparedToolCall[] {
    return this.#parts.map(({ admitted }) => admitted.prepared);
  }

  get votes(): Vote[] {
    return this.#parts.flatMap(({ authorization }) => authorization?.votes ?? []);
  }

  /** Shows the agent's question to the handlers of `permission_request`. */
  async review(question: { reason?: string; explicit: boolean; unattended: boolean }): Promise<Vote[]> {
    const votes = this.#parts.map(({ admitted: { prepared }, authorization }) =>
      authorization?.review({ ...question, title: prepared.card.title ?? prepared.toolName }),
    );
    return (await Promise.all(votes)).flatMap((each) => each ?? []);
  }

  /** Runs the extension's own tool. */
  async run(): Promise<ToolResult> {
    const { result, isError } = await (this.#parts[0] as Part).admitted.run();
    return { ...result, isError };
  }

  /** The agent is about to run its tool. Resolves once the handlers of `tool_execution_start` have heard. */
  async start(): Promise<void> {
    await this.#started();
  }

  /** Passes the result of the agent's tool through `tool_result`. It never rejects. */
  async finish(result: ToolResult): Promise<ToolResult> {
    let current = result;
    for (const { given, passed } of await this.#started()) {
      given.resolve(current);
      current = await passed;
    }
    return current;
  }

  /** Ends a call that the agent did not run. */
  async refuse(refusal: ToolRefusal): Promise<void> {
    if (this.#runs) await this.finish({ content: [{ type: "text", text: refusal.reason }], isError: true });
    for (const { admitted } of this.#parts) await admitted.refuse(refusal);
  }

  #started(): Promise<Run[]> {
    this.#runs ??= Promise.all(
      this.#parts.map(async ({ admitted }) => {
        const [asked, given] = [Promise.withResolvers<void>(), Promise.withResolvers<ToolResult>()];
        const outcome = admitted.run(() => {
          asked.resolve();
          return given.promise;
        });
        await Promise.race([asked.promise, outcome]);
        return { given, passed: outcome.then(({ result, isError }) => ({ ...result, isError })) };
      }),
    );
    return this.#runs;
  }
}
