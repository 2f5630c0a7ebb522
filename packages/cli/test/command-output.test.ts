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
    live: (appended: string) =>
      output.take({ type: "tool_progress", toolCallId: "a", content: content("tail"), appended }),
    end: (text: string) => output.take({ type: "tool_ended", toolCallId: "a", result: { content: content(text) } }),
  };
}

test("a long command's lines are shown once each, from its first second on", () => {
  const { shown, live, end } = started();
  live("one\n");
  expect(shown).toEqual([]);
  vi.advanceTimersByTime(1_000);
  expect(shown).toEqual(["one"]);
  live("two\ntwo\n");
  live("three");
  end("one\ntwo\ntwo\nthree");
  expect(shown).toEqual(["one", "two", "two", "three"]);
});

test("a quick command shows nothing", () => {
  const { shown, live, end } = started();
  live("one\n");
  end("one");
  vi.runAllTimers();
  expect(shown).toEqual([]);
});
