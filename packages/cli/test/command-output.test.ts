import { afterEach, expect, test, vi } from "vitest";
import { CommandOutput } from "../src/run/command-output.ts";

afterEach(() => vi.useRealTimers());

function started() {
  vi.useFakeTimers();
  const shown = [];
  const output = new CommandOutput((lines) => shown.push(...lines.replaceAll("  │ ", "").split("\n")));
  const content = (text: string) => [{ type: "text", text }];
  output.take({ type: "tool_started", toolCallId: "a", input: {}, card: { kind: "execute" } });
  return {
    shown,
    live: (text: string) => output.take({ type: "tool_progress", toolCallId: "a", content: content(text) }),
    end: (text: string) => output.take({ type: "tool_ended", toolCallId: "a", result: { content: content(text) } }),
  };
}

test("a long command's lines are shown once each, as the end that is sent moves on", () => {
  const { shown, live, end } = started();
  live("one\ntw");
  vi.advanceTimersByTime(1_000);
  expect(shown).toEqual(["one"]);
  live("one\ntwo\ntwo\n");
  live("wo\ntwo\nthree\n");
  live("six\n");
  end("one\ntwo\ntwo\nthree\nfour\nfive\nsix\nseven");
  expect(shown).toEqual(["one", "two", "two", "three", "…", "six", "seven"]);
});

test("a quick command shows nothing", () => {
  const { shown, live, end } = started();
  live("one\n");
  end("one");
  vi.runAllTimers();
  expect(shown).toEqual([]);
});
