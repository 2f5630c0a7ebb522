import { type Content, type Message, PiHostError, sumUsage, textOf, type Usage, untilAborted } from "@pi-host/core";
import type { ChildRequest, CompletionRequest, ModelBridge } from "@pi-host/core/host";

/** A model's answer, and its tokens. */
export interface Answer {
  readonly text: string;
  readonly tokens?: Pick<Usage, "input" | "output" | "cacheRead" | "cacheWrite">;
}

/** The models of an agent that takes one text and gives one. */
export interface TextModels {
  complete(request: CompletionRequest, prompt: string): Promise<Answer>;
  runChild(request: ChildRequest, prompt: string): Promise<Answer>;
}

const unsupported = (what: string): PiHostError => new PiHostError("unsupported", `This agent cannot take ${what}`);

function plain(content: string | readonly { type: string }[]): string {
  if (typeof content !== "string" && content.some(({ type }) => type === "image")) throw unsupported("an image");
  return textOf(content);
}

function asOneText(messages: readonly Message[]): string {
  const texts = messages.map((message) =>
    message.role === "compactionSummary" ? message.summary : plain(message.content),
  );
  if (texts.length === 1) return texts.join("");
  return messages.map(({ role }, index) => `<${role}>\n${texts[index]}\n</${role}>`).join("\n");
}

function usageOf({ tokens }: Answer): Usage {
  const totalTokens = Object.values(tokens ?? {}).reduce((sum, count) => sum + count, 0);
  return { ...sumUsage(), ...tokens, totalTokens };
}

export function bridgeTextModels(models: TextModels): Pick<ModelBridge, "complete" | "openChild"> {
  return {
    async complete(request) {
      const answer = await models.complete(request, asOneText(request.messages));
      const [provider = "", ...id] = request.model?.split("/") ?? [];
      const content: [{ type: "text"; text: string }] = [{ type: "text", text: answer.text }];
      const about = { api: "", provider, model: id.join("/"), timestamp: Date.now() };
      return { role: "assistant", content, usage: usageOf(answer), stopReason: "stop", ...about };
    },

    async openChild(given) {
      if (given.maxTurns !== undefined || given.maxCost !== undefined)
        throw unsupported("a subagent's maxTurns or maxCost");
      if (given.context === "inherit") throw unsupported('a subagent with context: "inherit"');
      const stop = new AbortController();
      const request = { ...given, signal: AbortSignal.any([given.signal, stop.signal]) };
      const said: string[] = [];
      let usage = sumUsage();
      return {
        get usage() {
          return usage;
        },
        // A second run is a new subagent, which is told what the first was asked and has answered.
        async run(prompt: Content[]) {
          said.push(plain(prompt));
          const answer = await untilAborted(models.runChild(request, said.join("\n\n")), request.signal);
          said.push(`You answered:\n${answer.text}`);
          usage = sumUsage(usage, usageOf(answer));
          return { text: answer.text, stopReason: "end_turn" };
        },
        send() {
          throw unsupported("a message for a running subagent");
        },
        abort: () => stop.abort(),
        end: async () => stop.abort(),
      };
    },
  };
}
