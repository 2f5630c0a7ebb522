import type { ServerKind } from "./servers/kinds.ts";

/** What a server or its chat template wants of a request, which only its refusal of one shows. */
export type Habit = keyof typeof REFUSALS;

const REFUSALS = {
  oneCallAtATime: /only supports single tool-calls/i,
  shortCallIds: /tool call ids? should be alphanumeric|must be a-z, A-Z, 0-9, with a length of 9/i,
  staleThinking: /invalid `?signature`? in `?thinking|`?thinking`? .{0,80}cannot be modified/i,
};

/** What a session has learnt of one model's server. */
export class Habits {
  /** Unknown for a hosted provider, and until a server has shown what it is. */
  server: ServerKind | undefined;
  oneCallAtATime = false;
  shortCallIds = false;
  /** By conversation, the time before which the server takes no signed thinking. */
  readonly thinkingSince: Map<string, number> = new Map();

  /** Takes on the habit that an error shows, if any, and names it. */
  learnFrom(reason: string, conversation: string): Habit | undefined {
    const habit = (Object.keys(REFUSALS) as Habit[]).find((each) => REFUSALS[each].test(reason));
    if (habit === "staleThinking") this.thinkingSince.set(conversation, Date.now());
    else if (habit) this[habit] = true;
    return habit;
  }
}
