/** What one end answers, by method. Each gets its parameters, and a signal that the other end's cancel aborts. */
export type Methods<Self> = { [Name in keyof Self]: (params: never, signal: AbortSignal) => unknown };

interface Message {
  readonly id: number;
  readonly method?: string;
  readonly params?: unknown;
  readonly result?: unknown;
  readonly error?: string;
  readonly cancel?: true;
}

/** One end of the lines between the mod and the extension's process. It needs no Node, which a mod lacks. */
export class Peer<Theirs extends Methods<Theirs>> {
  readonly #write: (line: string) => void;
  readonly #methods: object;
  readonly #asked = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  readonly #serving = new Map<number, AbortController>();
  #lastId = 0;
  #unfinished = "";
  #ended?: Error;

  constructor(write: (line: string) => void, methods: object) {
    this.#write = write;
    this.#methods = methods;
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  /** A cancel is passed on, and the other end still answers. */
  async request<Name extends keyof Theirs & string>(
    method: Name,
    params: Parameters<Theirs[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    if (this.#ended) throw this.#ended;
    const id = ++this.#lastId;
    const answer = new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
    const cancel = (): void => this.#send({ id, cancel: true });
    this.#send({ id, method, params });
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    try {
      return (await answer) as Awaited<ReturnType<Theirs[Name]>>;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#asked.delete(id);
    }
  }

  /** Takes the next piece of the other end's text. */
  receive(piece: string): void {
    const lines = piece.split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // A program that the extension starts may write here too.
      const message = line.startsWith('{"id":') ? parse(line) : undefined;
      if (message) this.#take(message);
    }
  }

  /** Fails every request, now and later. */
  end(cause: Error): void {
    this.#ended ??= cause;
    for (const { reject } of this.#asked.values()) reject(this.#ended);
    for (const serving of this.#serving.values()) serving.abort();
  }

  #send(message: Message): void {
    if (!this.#ended) this.#write(`\n${JSON.stringify(message)}\n`);
  }

  #take({ id, method, params, result, error, cancel }: Message): void {
    if (cancel) this.#serving.get(id)?.abort();
    else if (method !== undefined) void this.#serve(id, method, params);
    else if (error !== undefined) this.#asked.get(id)?.reject(new Error(error));
    else this.#asked.get(id)?.resolve(result);
  }

  async #serve(id: number, method: string, params: unknown): Promise<void> {
    const serving = new AbortController();
    this.#serving.set(id, serving);
    try {
      this.#send({ id, result: await Reflect.get(this.#methods, method).call(this.#methods, params, serving.signal) });
    } catch (error) {
      this.#send({ id, error: error instanceof Error ? error.message : String(error) });
    } finally {
      this.#serving.delete(id);
    }
  }
}

function parse(line: string): Message | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
