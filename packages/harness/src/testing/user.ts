import type { DialogAnswer, DialogRecord } from "@pi-host/core/testing";
import type { HarnessClient, PermissionAnswer } from "../contract.ts";

/** A question to the user: an extension's dialog, or a request for a tool call's permission. */
export interface TestQuestion extends Omit<DialogRecord, "kind"> {
  readonly kind: DialogRecord["kind"] | "permission";
}

/** For a permission, `true` allows the call once, and `"allow_project"` is the user's "always". */
export type Responder = DialogAnswer | ((question: TestQuestion) => DialogAnswer | Promise<DialogAnswer>);

/** A client whose user takes the next of `answers` for each question, and says no without one. */
export function scriptedUser(answers: Responder[], questions: TestQuestion[]): HarnessClient {
  async function ask<Answer>(question: TestQuestion): Promise<Answer> {
    questions.push(question);
    const next = answers.shift();
    return (typeof next === "function" ? await next(question) : next) as Answer;
  }

  return {
    async requestPermission({ title, reason: message }) {
      const answer = await ask<boolean | PermissionAnswer | undefined>({ kind: "permission", title, message });
      return answer === true ? "allow_once" : answer || "reject";
    },
    dialogs: {
      confirm: (question) => ask({ kind: "confirm", ...question }),
      select: (question) => ask({ kind: "select", ...question }),
      input: ({ title }) => ask({ kind: "input", title }),
      form: ({ message }) => ask({ kind: "form", title: message }),
      openUrl: ({ message, url }) => ask({ kind: "openUrl", title: message, url }),
    },
  };
}
