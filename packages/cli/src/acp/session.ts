import { setImmediate } from "node:timers/promises";
import type {
  AgentContext,
  NewSessionResponse,
  PromptResponse,
  SessionUpdate,
  SetSessionConfigOptionResponse,
} from "@agentclientprotocol/sdk";
import { errorMessage, hasErrorCode, type NoticeLevel } from "@pi-host/core";
import { readMcpConfig } from "@pi-host/core/mcp-config";
import { AgentHarness, type HarnessEnvironment, type SessionConfig, type SteerResult } from "@pi-host/harness";
import { LIMITS } from "../limits.ts";
import { restoreChoices } from "../restore-choices.ts";
import { Channel } from "./client/channel.ts";
import { createHarnessClient } from "./client/harness-client.ts";
import type { Editor } from "./editor.ts";
import type { OpenParams, PromptBlock } from "./params.ts";
import { toCommandsUpdate } from "./translate/commands.ts";
import { toPromptResponse } from "./translate/ending.ts";
import { toContent } from "./translate/prompt.ts";
import { applySelection, toConfigOptions, toSelectors } from "./translate/selectors.ts";
import { Views } from "./views.ts";

export interface OpenRequest extends OpenParams {
  /** Whether the conversation so far is sent before the response. */
  readonly replay: boolean;
  readonly client: AgentContext;
  readonly editor: Editor;
}

/** One opening of a session: a harness, and the editor that it talks to. */
export class EditorSession {
  readonly #harness: AgentHarness;
  readonly #views: Views;
  readonly #channel: Channel;
  readonly #editor: Editor;
  readonly #replay: boolean;
  /** The mode that the editor shows. */
  #mode?: string;
  #responded?: Promise<void>;
  #cancellation = new AbortController();
  /** What waits for the setup, since editors drop updates for a session that they have not registered yet. */
  #held?: (() => void)[] = [];
  /** Messages that wait for the next prompt, for an editor that may drop them until then. */
  readonly #idleMessages = new Map<string, () => void>();
  #isEnding = false;

  constructor(environment: HarnessEnvironment, request: OpenRequest) {
    const { cwd, sessionId, editor, systemPrompt } = request;
    const instructions = systemPrompt?.content.map(({ text }) => text).join("\n\n");
    this.#editor = editor;
    this.#replay = request.replay;
    this.#channel = new Channel(request.client, () => this.id);
    this.#views = new Views(this.#channel, editor);
    this.#harness = new AgentHarness(environment, {
      cwd,
      sessionId,
      additionalDirectories: request.additionalDirectories ?? [],
      ...(systemPrompt?.mode === "override" ? { systemPrompt: instructions } : { appendSystemPrompt: instructions }),
      client: createHarnessClient(this.#views, editor),
    });
    const variables = { env: () => undefined, workspaceFolder: cwd }; // Unused: an editor's entries are literal.
    this.#harness.setClientMcpServers(readMcpConfig(request.mcpServers ?? [], variables).servers);

    const { channel, transcript } = this.#views.main;
    const tell = (text: string, show: () => void): void =>
      this.#whenSetUp(editor.mayDropIdleMessages ? () => this.#withinPrompt(text, show) : show);
    this.#harness.on("update", (update) => {
      if (update.type === "reply") tell(update.text, () => this.#views.show(update));
      else this.#whenSetUp(() => this.#views.show(update));
    });
    this.#harness.on("notice", (notice) => tell(notice.text, () => channel.show(transcript.notice(notice))));
    channel.prompts.onStart(() => {
      for (const show of this.#idleMessages.values()) show();
      this.#idleMessages.clear();
    });
    this.#harness.on("config", (config) => this.#whenSetUp(() => channel.show(...this.#configUpdates(config))));
    this.#harness.on("commands", (commands) => {
      if (!this.#held) this.#channel.show(toCommandsUpdate(commands));
    });
  }

  get id(): string {
    return this.#harness.sessionId;
  }

  /** If this fails, `replaced` goes on as it was. */
  async open(replaced?: EditorSession): Promise<void> {
    if (!replaced) return this.#harness.open();
    replaced.#isEnding = true;
    try {
      await this.#harness.open({ replaces: replaced.#harness });
    } catch (error) {
      replaced.#isEnding = false;
      replaced.#setUp();
      throw error;
    }
  }

  /** Sends the replay, if one is wanted, and resolves to the response. `written` waits for the editor to read. */
  async introduce(written: () => Promise<void>): Promise<NewSessionResponse> {
    const config = await this.#harness.getConfig();
    this.#mode = config.mode;
    let count = 0;
    for (const update of this.#replay ? this.#harness.replay() : []) {
      this.#views.show(update, "replay");
      // The SDK hands a message on within this turn of the event loop.
      if (++count % LIMITS.replayedAtOnce === 0) await setImmediate().then(written);
    }
    return { sessionId: this.id, ...toSelectors(config), _meta: { piAcp: { mcp: this.#harness.clientServers } } };
  }

  /** Schedules what the response must not wait for, and what an editor would drop before it has read the response. */
  setUpAfter(responded: Promise<void>): void {
    this.#responded = responded.then(() => {
      setTimeout(() => this.#setUp(), LIMITS.setupDelayMs);
    });
  }

  async prompt(blocks: PromptBlock[], requestSignal: AbortSignal): Promise<PromptResponse> {
    const signal = AbortSignal.any([requestSignal, this.#cancellation.signal]);
    await this.#responded;
    if (signal.aborted || this.#isEnding) return { stopReason: "cancelled" };
    this.#views.main.transcript.promptShown();
    try {
      const result = await this.#channel.prompts.during(signal, () => {
        this.#setUp();
        return this.#harness.prompt(toContent(blocks), { signal });
      });
      return toPromptResponse(result);
    } catch (error) {
      if (this.#editor.garblesErrors && hasErrorCode(error, "auth_required"))
        this.#notify(errorMessage(error), "error");
      throw error;
    }
  }

  async steer(blocks: PromptBlock[]): Promise<SteerResult> {
    await this.#responded; // As a prompt does, so that the two keep their order.
    return this.#harness.steer(toContent(blocks));
  }

  /** Resolves to the id of the stored copy. */
  async fork(cwd: string): Promise<string> {
    await this.#responded;
    this.#setUp();
    return this.#harness.fork({ cwd });
  }

  cancel(): void {
    this.#cancellation.abort();
    this.#cancellation = new AbortController();
    this.#harness.cancel();
  }

  /** Says whether that child was running here. */
  cancelChild(childId: string): boolean {
    return this.#harness.cancelChild(childId);
  }

  async select(selector: string, value: string): Promise<SetSessionConfigOptionResponse> {
    await applySelection(this.#harness, selector, value);
    return { configOptions: toConfigOptions(await this.#harness.getConfig()) };
  }

  setTitle(title: string): string {
    return this.#harness.setTitle(title);
  }

  /** `leave` returns whether it is closing the session. */
  onWanted(leave: () => boolean): void {
    this.#harness.onWanted(() => !this.#channel.prompts.any && leave());
  }

  getConfig(): Promise<SessionConfig> {
    return this.#harness.getConfig();
  }

  /** For a view that shows these choices, and has missed what another process did with the session. */
  async comeBack(shown: SessionConfig): Promise<void> {
    this.#mode = shown.mode;
    const text = "This session was open in another window. Open it again to see anything that was added there.";
    this.#whenSetUp(() => this.#notify(text, "info"));
    try {
      await restoreChoices(this.#harness, shown);
    } finally {
      this.#channel.show(...this.#configUpdates(await this.getConfig()));
    }
  }

  close(): Promise<void> {
    this.#isEnding = true;
    return this.#harness.close();
  }

  #notify(text: string, level: NoticeLevel): void {
    this.#channel.show(this.#views.main.transcript.notice({ text, level }));
  }

  #setUp(): void {
    const held = this.#held;
    if (!held || this.#isEnding) return;
    this.#held = undefined;
    this.#channel.show(toCommandsUpdate(this.#harness.commands));
    for (const show of held) show();
    void this.#harness.start();
  }

  /** A function, because an update's form depends on what was shown just before it. */
  #whenSetUp(show: () => void): void {
    if (this.#held) this.#held.push(show);
    else show();
  }

  /** A message that repeats while it waits is shown once, and the oldest gives way when too many wait. */
  #withinPrompt(text: string, show: () => void): void {
    if (this.#channel.prompts.any) {
      show();
      return;
    }
    this.#idleMessages.set(text, show);
    const [oldest = ""] = this.#idleMessages.keys();
    if (this.#idleMessages.size > LIMITS.idleMessages) this.#idleMessages.delete(oldest);
  }

  #configUpdates(config: SessionConfig): SessionUpdate[] {
    const updates: SessionUpdate[] = [
      { sessionUpdate: "config_option_update", configOptions: toConfigOptions(config) },
    ];
    const { mode } = config;
    if (mode !== this.#mode) updates.push({ sessionUpdate: "current_mode_update", currentModeId: mode });
    this.#mode = mode;
    return updates;
  }
}
