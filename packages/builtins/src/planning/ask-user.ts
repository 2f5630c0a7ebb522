import {
  type ExtensionAPI,
  type ExtensionUI,
  type FormSchema,
  oneLine,
  type SessionEntry,
  textOf,
} from "@pi-host/core";
import * as z from "zod";
import { textResult } from "../support/text.ts";

const MAX_TITLE_LENGTH = 200;
const MAX_QUESTIONS = 4;
const MAX_OPTIONS = 10;
const OTHER = "Something else";
const NO_ANSWER = "The user gave no answer here. If you need one, ask in your reply and end your turn.";

const text = z.string().trim().min(1);
const parameters = z.object({
  questions: z
    .array(z.object({ question: text, options: z.array(text).max(MAX_OPTIONS).optional() }))
    .min(1)
    .max(MAX_QUESTIONS),
});
type Question = z.infer<typeof parameters>["questions"][number];
type Answers = (string | undefined)[];

/** Models also give an option as `{ label, description }`. */
function repairOptions(input: unknown): unknown {
  const { questions } = Object(input);
  if (!Array.isArray(questions)) return input;
  const toText = (option: unknown): unknown => {
    const { label, description } = Object(option);
    return typeof label === "string" ? [label, description].filter(Boolean).join(": ") : option;
  };
  const repaired = questions.map((each) =>
    Array.isArray(each?.options) ? { ...each, options: each.options.map(toText) } : each,
  );
  return { questions: repaired };
}

/** A choice also has a field for the user's own words. */
function formFor(questions: readonly Question[]): FormSchema {
  const properties: FormSchema["properties"] = {};
  for (const [index, { question, options = [] }] of questions.entries()) {
    const hasOptions = options.length > 0;
    if (hasOptions) properties[`choice${index + 1}`] = { type: "string", title: question, enum: [...new Set(options)] };
    properties[`text${index + 1}`] = { type: "string", title: hasOptions ? OTHER : question };
  }
  return { type: "object", properties };
}

/** For a client with no forms. It stops when the user dismisses a choice. */
async function askInTurn(ui: ExtensionUI, questions: readonly Question[]): Promise<Answers> {
  const answers: Answers = [];
  for (const { question, options = [] } of questions) {
    const choice = options.length > 0 ? await ui.select(question, [...new Set([...options, OTHER])]) : OTHER;
    if (choice === undefined) break;
    answers.push(choice === OTHER ? await ui.input(question) : choice);
  }
  return answers;
}

async function ask(ui: ExtensionUI, questions: readonly Question[]): Promise<Answers> {
  const message = questions.length === 1 ? questions[0]?.question : undefined;
  const answer = await ui.form(message ?? "The agent has some questions.", formFor(questions));
  if (answer.action === "unsupported") return askInTurn(ui, questions);
  if (answer.action !== "accept") return [];
  const { content } = answer;
  return questions.map((_, index) =>
    [content[`choice${index + 1}`], content[`text${index + 1}`]].filter(Boolean).join("; "),
  );
}

/** They are the user's decisions, and hold like the user's messages. */
function answersIn(branch: readonly SessionEntry[]): string[] {
  return branch.flatMap((entry) => {
    const message = entry.type === "message" ? entry.message : undefined;
    if (message?.role !== "toolResult" || message.toolName !== "ask_user" || message.isError) return [];
    return textOf(message.content)
      .split(/\n\n(?=Q: )/)
      .filter((pair) => !pair.endsWith(NO_ANSWER));
  });
}

/** The tool `ask_user`, where somebody can be asked. */
export function activateAskUser(pi: ExtensionAPI): void {
  pi.on("session_before_compact", (_event, { sessionManager }) => {
    const answers = answersIn(sessionManager.getBranch());
    return {
      carryOver: answers.length > 0 ? [["What the user has answered, oldest first:", ...answers].join("\n")] : [],
    };
  });
  pi.on("session_start", (_event, { hasUI }) => {
    if (!hasUI) return;
    pi.registerTool({
      name: "ask_user",
      mainOnly: true,
      exposure: "model-only",
      executionMode: "sequential",
      description:
        "Asks the user about a choice that is theirs to make, and waits. They may also answer in their own words.",
      parameters,
      prepareArguments: repairOptions,
      effects: () => ({}),
      annotations: { readOnlyHint: true },
      card: ({ questions }) => ({
        kind: "other",
        title: oneLine(questions.map(({ question }) => question).join(" "), MAX_TITLE_LENGTH),
      }),
      async execute(_id, { questions }, _signal, _onUpdate, ctx) {
        const answers = await ask(ctx.ui, questions);
        const pairs = questions.map(({ question }, index) => ({ question, answer: answers[index] || undefined }));
        const lines = pairs.map(({ question, answer = NO_ANSWER }) => `Q: ${question}\nA: ${answer}`);
        return { ...textResult(lines.join("\n\n")), details: { answers: pairs } };
      },
    });
  });
}
