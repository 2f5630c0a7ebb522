import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Activate, Content, Notice, PlanItem, ProviderConfig } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import type { ModelAnswer, ModelQuestion, ModelReply } from "@pi-host/core/testing";
import { AgentHarness } from "../agent-harness.ts";
import type { PromptResult } from "../contract.ts";
import { HarnessEnvironment } from "../environment.ts";
import { answeringProvider, localModel } from "../models/answering-provider.ts";
import { type RecordedChild, type RecordedConversation, Recording } from "./recording.ts";
import { type Responder, scriptedUser, type TestQuestion } from "./user.ts";

export interface TestAgentOptions {
  /** The `activate` functions under test, by name. */
  readonly extensions?: Readonly<Record<string, Activate>>;
  /** Extension files or packages, loaded as the command would: a sandboxed one runs in the sandbox. */
  readonly extensionPaths?: readonly string[];
  /** The project's files, by relative path. The project is trusted. */
  readonly files?: Readonly<Record<string, string>>;
  /** The content of `settings.json`. */
  readonly settings?: object;
  /** Added to the environment, which otherwise has only `PATH` and a temporary home. */
  readonly env?: Readonly<Record<string, string>>;
  /** The scripted models, as `provider/id`. The first is the session's. Defaults to `test/model`. */
  readonly models?: readonly string[];
  /** Answers when nothing is queued. Children that run side by side ask in no fixed order, so script them here. */
  readonly model?: ModelReply;
}

/** How a prompt ended, and what it showed. */
export interface TestPromptResult extends PromptResult, RecordedConversation {
  readonly children: readonly RecordedChild[];
}

/** The whole agent in a temporary folder, with a scripted model and a scripted user. */
export interface TestAgent extends AsyncDisposable {
  /** The harness itself, for what the members here do not cover, such as `setMode` and `cancel`. */
  readonly harness: AgentHarness;
  /** The project's folder. Tools really run there. */
  readonly cwd: string;
  readonly notices: readonly Notice[];
  readonly questions: readonly TestQuestion[];
  readonly modelQuestions: readonly ModelQuestion[];
  readonly plan: readonly PlanItem[];
  /** Queues the model's answers, one for each request. */
  reply(...replies: ModelReply[]): void;
  /** Queues the user's answers. A question without one is answered no. */
  answer(...answers: Responder[]): void;
  /** Answers a message or a slash command. */
  prompt(input: string | Content[]): Promise<TestPromptResult>;
  /** Ends the session and removes its folder. */
  close(): Promise<void>;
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

  async function askModel(question: ModelQuestion): Promise<ModelAnswer> {
    modelQuestions.push(question);
    const next = replies.shift() ?? options.model;
    if (next === undefined) throw new Error("The test's model has no answer left. Queue one with agent.reply");
    const given = typeof next === "function" ? await next(question) : next;
    return typeof given === "string" ? { text: given } : given;
  }

  const environment = new HarnessEnvironment({
    home,
    env: { PATH: process.env.PATH, HOME: root, USERPROFILE: root, ...options.env },
    model: models[0],
    trustProject: true,
    extensionPaths,
    extensions: [
      modelsExtension(models, askModel),
      ...Object.entries(extensions).map(([name, activate]) => ({ name, activate })),
    ],
  });
  const harness = new AgentHarness(environment, { cwd, client: scriptedUser(answers, questions) });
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

  return {
    harness,
    cwd,
    notices,
    questions,
    modelQuestions,
    plan,
    reply: (...next) => void replies.push(...next),
    answer: (...next) => void answers.push(...next),
    async prompt(input) {
      const recording = new Recording();
      recordings.add(recording);
      const result = await harness.prompt(input).finally(() => recordings.delete(recording));
      const { text, toolCalls, children } = recording;
      return { ...result, text, toolCalls, children };
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
