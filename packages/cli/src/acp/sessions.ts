import type { JsonRpcId, NewSessionResponse } from "@agentclientprotocol/sdk";
import { hasErrorCode, oneLine } from "@pi-host/core";
import { type HarnessEnvironment, HarnessError, type SessionConfig } from "@pi-host/harness";
import PQueue from "p-queue";
import { EditorSession, type OpenRequest } from "./session.ts";
import type { Outbox } from "./wire/outbox.ts";

function notOpen(sessionId: string): HarnessError {
  return new HarnessError("unknown_session", `The session "${oneLine(sessionId, 80)}" is not open`);
}

/** The open sessions of one connection. */
export class Sessions {
  readonly #environment: HarnessEnvironment;
  readonly #outbox: Outbox;
  readonly #open = new Map<string, EditorSession>();
  /** Opening, closing and deleting one session take turns. A queue is here only while it is busy. */
  readonly #changes = new Map<string, PQueue>();
  /** Those that another process has taken, with what opens each again. The editor may still show them. */
  readonly #handedOver = new Map<string, { request: OpenRequest; shown: SessionConfig }>();
  #isEnding = false;

  constructor(environment: HarnessEnvironment, outbox: Outbox) {
    this.#environment = environment;
    this.#outbox = outbox;
  }

  /** Opens a new or a stored session. One that is open already is replaced, and stays as it was if that fails. */
  open(request: OpenRequest, requestId: JsonRpcId): Promise<NewSessionResponse> {
    const session = this.#create(request);
    return this.#change(session.id, async () => {
      if (request.sessionId !== undefined) await this.#askForIt(session.id);
      return this.#start(session, request, () => this.#outbox.responded(requestId));
    });
  }

  /** Opens a copy of the session `request.sessionId`, which may be open or only stored. */
  async fork(request: OpenRequest & { sessionId: string }, requestId: JsonRpcId): Promise<NewSessionResponse> {
    const { cwd, sessionId: sourceId } = request;
    const source = await this.#find(sourceId);
    const sessionId = await (source?.fork(cwd) ?? this.#environment.forkSession(sourceId, { cwd }));
    try {
      return await this.open({ ...request, sessionId }, requestId);
    } catch (error) {
      await this.#environment.deleteSession(sessionId);
      throw error;
    }
  }

  /** A request that was sent right behind a `session/load` means the session that it opens. */
  async get(sessionId: string): Promise<EditorSession> {
    const isAtRest = this.#open.has(sessionId) && !this.#changes.has(sessionId);
    const takeBack = (): Promise<EditorSession | undefined> =>
      this.#takeBack(sessionId).then(() => this.#open.get(sessionId));
    const session = await (isAtRest ? this.#open.get(sessionId) : this.#change(sessionId, takeBack));
    if (!session) throw notOpen(sessionId);
    return session;
  }

  async cancel(sessionId: string): Promise<void> {
    if ([...this.#open.values()].some((session) => session.cancelChild(sessionId))) return;
    this.#open.get(sessionId)?.cancel();
    // Also the prompts that are waiting in `get`.
    if (this.#changes.has(sessionId)) (await this.#find(sessionId))?.cancel();
  }

  /** Like `delete`, it succeeds when there is nothing left to do. */
  close(sessionId: string): Promise<void> {
    return this.#change(sessionId, () => this.#close(sessionId));
  }

  delete(sessionId: string): Promise<void> {
    return this.#change(sessionId, async () => {
      await this.#close(sessionId);
      await this.#environment.deleteSession(sessionId).catch((error: unknown) => {
        if (!hasErrorCode(error, "unknown_session")) throw error;
      });
    });
  }

  /** The session need not be open. Resolves to the title as it is stored. */
  setTitle(sessionId: string, title: string): Promise<string> {
    return this.#change(sessionId, async () => {
      await this.#askForIt(sessionId);
      return this.#open.get(sessionId)?.setTitle(title) ?? this.#environment.setSessionTitle(sessionId, title);
    });
  }

  /** Closes every session, those that are still opening too. */
  async closeAll(): Promise<void> {
    this.#isEnding = true;
    const ids = new Set([...this.#open.keys(), ...this.#changes.keys()]);
    await Promise.allSettled([...ids].map((id) => this.close(id)));
  }

  #create(request: OpenRequest): EditorSession {
    if (this.#isEnding) throw new HarnessError("closed", "pi-host is shutting down");
    return new EditorSession(this.#environment, request);
  }

  async #start(
    session: EditorSession,
    request: OpenRequest,
    responded: () => Promise<void>,
  ): Promise<NewSessionResponse> {
    await session.open(this.#open.get(session.id));
    this.#open.set(session.id, session);
    this.#handedOver.delete(session.id);
    try {
      const response = await session.introduce(() => this.#outbox.caughtUp());
      session.setUpAfter(responded());
      session.onWanted(() => this.#handOver(session, request));
      return response;
    } catch (error) {
      await this.#close(session.id);
      throw error;
    }
  }

  /** Zed starts a process for each thread, and keeps the last one behind its History. */
  #handOver(session: EditorSession, request: OpenRequest): boolean {
    const sessionId = session.id;
    if (this.#changes.has(sessionId)) return false;
    this.#change(sessionId, async () => {
      const shown = await session.getConfig();
      await this.#close(sessionId);
      this.#handedOver.set(sessionId, { request: { ...request, sessionId, replay: false }, shown });
    }).catch((error: unknown) => this.#environment.scope.logger("pi-host").error("A hand-over failed", error));
    return true;
  }

  async #takeBack(sessionId: string): Promise<void> {
    const handedOver = this.#handedOver.get(sessionId);
    if (!handedOver) return;
    const { request, shown } = handedOver;
    await this.#askForIt(sessionId);
    const session = this.#create(request);
    await this.#start(session, request, () => Promise.resolve());
    await session.comeBack(shown);
  }

  async #askForIt(sessionId: string): Promise<void> {
    if (!this.#open.has(sessionId)) await this.#environment.askForSession(sessionId);
  }

  async #find(sessionId: string): Promise<EditorSession | undefined> {
    const find = (): EditorSession | undefined => this.#open.get(sessionId);
    return this.#changes.get(sessionId)?.add(find) ?? find();
  }

  async #close(sessionId: string): Promise<void> {
    this.#handedOver.delete(sessionId);
    const session = this.#open.get(sessionId);
    this.#open.delete(sessionId);
    await session?.close();
  }

  #change<Result>(sessionId: string, work: () => Promise<Result>): Promise<Result> {
    let queue = this.#changes.get(sessionId);
    if (!queue) {
      queue = new PQueue({ concurrency: 1 });
      queue.addEventListener("idle", () => this.#changes.delete(sessionId), { once: true });
      this.#changes.set(sessionId, queue);
    }
    return queue.add(work);
  }
}
