// The part of Claude Code's interface for mods that is used here.
import type { Json } from "@pi-host/support/json";
import type { TheirResult, TheirUsage, TheirVerdict } from "./protocol.ts";

export interface Engine {
  readonly plugin: { readonly name: string; readonly root: string };
  readonly process: {
    open(request: { argv: string[] }): Promise<{ token: unknown }>;
    send(request: { token: unknown; text: string }): Promise<void>;
    read(request: { token: unknown }): Promise<{
      stream?: "stdout" | "stderr";
      text?: string;
      exit?: { code: number | null; signal: string | null };
    }>;
  };
  readonly session: {
    id(): Promise<string>;
    cwd(): Promise<string>;
    model(): Promise<string>;
    turns(): Promise<number>;
  };
  readonly ui: { log(text: string): void; ask(question: string, options?: readonly string[]): Promise<string> };
  readonly tool: { register(tool: object): Promise<{ tool: string }> };
  readonly command: { register(command: object): Promise<unknown> };
  readonly agent: { spawn(child: object): Promise<{ agentId?: string; deny?: string }> };
  readonly model: {
    complete(
      request: object,
      options: { signal: AbortSignal },
    ): Promise<{ isAnswered: boolean; text?: string; reason?: string; usage: TheirUsage }>;
  };
}

/** The tool's arguments stand beside these. */
export interface CallEvent extends Json {
  readonly tool: string;
  readonly tool_use_id: string;
  readonly agentId?: string;
}

export interface TurnEnd {
  readonly answer: string;
  readonly reason: string;
  readonly isAborted: boolean;
  readonly agentId?: string;
  readonly usage?: TheirUsage;
}

/** Each event, and what its hooks resolve to. */
interface Events {
  "session.start": [{ isInteractive: boolean }, unknown];
  "session.end": [{ reason: string }, unknown];
  "prompt.submit": [{ text: string; command?: object; isMeta?: true; origin: { kind: string } }, unknown];
  "prompt.compose": [{ tools: readonly string[] }, { sections: readonly object[] }];
  "prompt.attachment": [{ type: string }, unknown];
  "command.run": [{ command: string; args: string }, unknown];
  "turn.start": [{ agentId?: string }, unknown];
  "turn.complete": [TurnEnd, unknown];
  "tool.call": [CallEvent, TheirResult];
  "tool.check": [{ tool_use_id?: string; approver?: string }, TheirVerdict];
  "tool.run": [CallEvent, TheirResult];
}

interface Next<Name extends keyof Events> {
  (event: Events[Name][0]): Promise<Events[Name][1]>;
  readonly signal: AbortSignal;
  readonly origin: { readonly plugin: string };
  /** In a `.catch`: whether the hook had called it, and why the hook failed. */
  readonly called?: boolean;
  readonly error?: { readonly message?: string };
}

type Hook<Name extends keyof Events> = (
  engine: Engine,
  event: Events[Name][0],
  next: Next<Name>,
) => Events[Name][1] | Promise<Events[Name][1]>;

export type On = <Name extends keyof Events>(name: Name, hook: Hook<Name>) => { catch(handler: Hook<Name>): void };
