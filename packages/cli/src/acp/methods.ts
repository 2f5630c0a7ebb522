import { type AgentApp, type AgentContext, agent, type JsonRpcId, RequestError } from "@agentclientprotocol/sdk";
import type { HarnessEnvironment } from "@pi-host/harness";
import { signOut } from "../login/logout.ts";
import { authStatus, TERMINAL_LOGIN } from "./auth.ts";
import { describeEditor } from "./editor.ts";
import { toRequestError } from "./errors.ts";
import { describeAgent } from "./initialize.ts";
import {
  forkParams,
  listParams,
  newSessionParams,
  type OpenParams,
  promptParams,
  setModelParams,
  storedSessionParams,
} from "./params.ts";
import type { Sessions } from "./sessions.ts";

/** Every ACP method that pi-host answers. */
export function createAgent(environment: HarnessEnvironment, sessions: Sessions): AgentApp {
  let editor = describeEditor();

  /** Lets a failure reach the client with its cause, and the id of the session that it is about. */
  const answer =
    <Context extends { params: object }, Result>(handler: (context: Context) => Result | Promise<Result>) =>
    async (context: Context): Promise<Result> => {
      try {
        return await handler(context);
      } catch (error) {
        const { sessionId } = Object(context.params) as { sessionId?: string };
        const failure = toRequestError(error, environment.scope, sessionId);
        throw editor.garblesErrors ? new RequestError(failure.code, failure.message) : failure;
      }
    };

  const open = (replay: boolean) =>
    answer(({ params, client, requestId }: { params: OpenParams; client: AgentContext; requestId: JsonRpcId }) =>
      sessions.open({ ...params, replay, client, editor }, requestId),
    );

  const select = async (sessionId: string, selector: string, value: string | boolean) =>
    (await sessions.get(sessionId)).select(selector, String(value));

  return agent({ name: "pi-host" })
    .onRequest("initialize", ({ params }) => {
      editor = describeEditor(params);
      return describeAgent(environment, editor.capabilities);
    })
    .onRequest("authenticate", ({ params }) => {
      // The terminal has done the signing in. Some editors call this afterwards all the same.
      if (params.methodId === TERMINAL_LOGIN) return {};
      throw RequestError.invalidParams(undefined, `there is no method "${params.methodId}"; run pi-host login`);
    })
    .onRequest(
      "logout",
      answer(async () => void (await signOut(environment))),
    )
    .onRequest(
      "auth/status",
      answer(() => authStatus(environment)),
    )
    .onRequest("session/new", newSessionParams, open(false))
    .onRequest("session/load", storedSessionParams, open(true))
    .onRequest("session/resume", storedSessionParams, open(false))
    .onRequest(
      "session/fork",
      forkParams,
      answer(({ params, client, requestId }) => sessions.fork({ ...params, replay: false, client, editor }, requestId)),
    )
    .onRequest(
      "session/list",
      listParams,
      answer(({ params }) =>
        environment.listSessions({ cwd: params.cwd ?? undefined, cursor: params.cursor ?? undefined }),
      ),
    )
    .onRequest(
      "session/close",
      answer(({ params }) => sessions.close(params.sessionId)),
    )
    .onRequest(
      "session/delete",
      answer(({ params }) => sessions.delete(params.sessionId)),
    )
    .onRequest(
      "session/set_title",
      answer(async ({ params }) => ({ title: await sessions.setTitle(params.sessionId, params.title) })),
    )
    .onRequest(
      "session/prompt",
      promptParams,
      answer(async ({ params, signal }) => (await sessions.get(params.sessionId)).prompt(params.prompt, signal)),
    )
    .onRequest(
      "_session/steering",
      promptParams,
      answer(async ({ params }) => (await sessions.get(params.sessionId)).steer(params.prompt)),
    )
    .onNotification("session/cancel", ({ params }) => sessions.cancel(params.sessionId))
    .onRequest(
      "session/set_config_option",
      answer(({ params }) => select(params.sessionId, params.configId, params.value)),
    )
    .onRequest(
      "session/set_mode",
      answer(async ({ params }) => void (await select(params.sessionId, "mode", params.modeId))),
    )
    .onRequest(
      "session/set_model",
      setModelParams,
      answer(({ params }) => select(params.sessionId, "model", params.modelId).then(() => ({}))),
    );
}
