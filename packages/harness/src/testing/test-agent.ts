import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Activate, Content, Notice, PlanItem, ProviderConfig } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import type { ModelAnswer, ModelQuestion, ModelReply } from "@pi-host/core/testing";
import { AgentHarness } from "../agent-harness.ts";
import { HarnessEnvironment } from "../environment.ts";
import { answeringProvider, localModel } from "../models/answering-provider.ts";
import type { TestAgentOptions, TestCallResult, TestPromptResult, TestSession } from "./api.ts";
import { Recording } from "./recording.ts";
import { type Responder, scriptedUser, type TestQuestion } from "./user.ts";

/** A test's session, with the harness itself for what its members do not cover, such as `cancel`. */
export interface TestAgent extends TestSession {
  readonly harness: AgentHarness;
}

interface OrderedCall {
  readonly call: { readonly name: string; readonly input: Record<string, unknown> };
  /** The next request is the main conversation's. */
  isDue?: boolean;
  settled?: Pick<TestCallResult, "outcome" | "effects">;
}

function modelsExtension(
  names: readonly string[],
  answer: (question: ModelQuestion) => Promise<ModelAnswer>,
): ExtensionSource {
  const models = names.map((name) => {
    const [provider = "", ...id] = name.split("/");
    return localModel(provider, id.join("/"));
  });
  const activate: Activate = (pi) => {
    for (const [id, own] of Map.groupBy(models, ({ provider }) => provider)) {
      pi.registerProvider(id, answeringProvider({ id, name: id }, own, answer) as object as ProviderConfig);
    }
  };
  return { name: "test-models", activate };
}

function makeFolders({ files = {}, settings = {} }: TestAgentOptions): { root: string; home: string; cwd: string } {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-agent-")));
  const [home, cwd] = [join(root, "home"), join(root, "project")];
  for (const folder of [home, cwd]) mkdirSync(folder);
  writeFileSync(join(home, "settings.json"), JSON.stringify(settings));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return { root, home, cwd };
}

/** Starts an agent for one test. It rejects when an extension does not start. End it with `close` or `await using`. */
export async function createTestAgent(options: TestAgentOptions = {}): Promise<TestAgent> {
  const { extensions = {}, extensionPaths, models = ["test/model"] } = options;
  const { root, home, cwd } = makeFolders(options);
  const replies: ModelReply[] = [];
  const modelQuestions: ModelQuestion[] = [];
  const answers: Responder[] = [];
  const questions: TestQuestion[] = [];
  const notices: Notice[] = [];
  const plan: PlanItem[] = [];
  const recordings = new Set<Recording>();

  /** The call that `callTool` has the model make. Queued answers are left for what its tool asks a model. */
  let ordered: OrderedCall | undefined;

  async function askModel(question: ModelQuestion): Promise<ModelAnswer> {
    if (ordered?.isDue) {
      ordered.isDue = false;
      return ordered.settled ? { text: "Done." } : { calls: [ordered.call] };
    }
    modelQuestions.push(question);
    const next = replies.shift() ?? options.model;
    if (next === undefined) throw new Error("The test's model has no answer left. Queue one with agent.reply");
    const given = typeof next === "function" ? await next(question) : next;
    return typeof given === "string" ? { text: given } : given;
  }

  const followOrderedCall: Activate = (pi) => {
    // Only the main conversation's requests, and last, when other extensions have asked their own questions.
    pi.on(
      "context",
      (_event, ctx) => {
        if (ordered && !ctx.agent) ordered.isDue = true;
      },
      { order: "last" },
    );
    pi.on("tool_settled", ({ outcome, effects, parentToolCallId }, ctx) => {
      if (ordered && !ctx.agent && !parentToolCallId) ordered.settled ??= { outcome, effects };
    });
  };

  const environment = new HarnessEnvironment({
    home,
    env: { PATH: process.env.PATH, HOME: root, USERPROFILE: root, ...options.env },
    model: models[0],
    trustProject: true,
    extensionPaths,
    extensions: [
      modelsExtension(models, askModel),
      { name: "test-calls", activate: followOrderedCall },
      ...Object.entries(extensions).map(([name, activate]) => ({ name, activate })),
    ],
  });
  const harness = new AgentHarness(environment, { cwd, mode: options.mode, client: scriptedUser(answers, questions) });
  harness.on("notice", (notice) => notices.push(notice));
  harness.on("update", (update) => {
    if (update.type === "plan") plan.splice(0, plan.length, ...update.items);
    for (const recording of recordings) recording.take(update);
  });
  const close = (): Promise<void> => harness.close().finally(() => rmSync(root, { recursive: true, force: true }));

  try {
    await harness.open();
    await harness.start();
    const failure = notices.find(({ level }) => level === "error");
    if (failure) throw new Error(failure.text);
  } catch (error) {
    await close();
    throw error;
  }

  async function prompt(input: string | Content[]): Promise<TestPromptResult> {
    const recording = new Recording();
    recordings.add(recording);
    const result = await harness.prompt(input).finally(() => recordings.delete(recording));
    const { text, toolCalls, children } = recording;
    return { ...result, text, toolCalls, children };
  }

  async function callTool(name: string, input: Record<string, unknown> = {}): Promise<TestCallResult> {
    if (ordered) throw new Error("A test's agent makes one call at a time. Await each callTool");
    const order: OrderedCall = { call: { name, input } };
    ordered = order;
    const { toolCalls, stopReason } = await prompt(`Call ${name}`).finally(() => {
      ordered = undefined;
    });
    const [call] = toolCalls;
    if (!call || !order.settled) throw new Error(`The run ended with ${stopReason} before ${name} was called`);
    return { ...call, ...order.settled };
  }

  return {
    harness,
    cwd,
    notices,
    questions,
    modelQuestions,
    plan,
    reply: (...next) => void replies.push(...next),
    answer: (...next) => void answers.push(...next),
    prompt,
    callTool,
    setMode: (mode) => harness.setMode(mode),
    close,
    [Symbol.asyncDispose]: close,
  };
}
