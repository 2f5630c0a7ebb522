import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

test("/help lists every command, a slip gets the nearest, /init asks the model, and /context says what is large", async () => {
  const own = 'pi.registerCommand("greet", { description: "Say *hello*", argumentHint: "<name>", handler() {} });';
  const { model, session } = await startSession({
    extensions: { own },
    files: { "big.txt": "some words\n".repeat(1_500) },
  });
  const { text } = await session.prompt("/help");
  for (const name of session.commands) expect(text).toContain(`\`/${name}`);
  expect(text).toContain("`/greet <name>`: Say \\*hello\\*");

  for (const [typed, meant] of [
    ["compcat", "compact"],
    ["halp", "help"],
    ["contexts", "context"],
    ["Greet", "greet"],
  ]) {
    expect((await session.prompt(`/${typed}`)).notices).toEqual([expect.stringContaining(`Did you mean /${meant}?`)]);
  }
  expect((await session.prompt("/context")).text).toMatch(/Nothing has been sent.*The built-in tools: \d/s);
  expect(model.requests).toEqual([]);

  model.reply({ calls: [{ name: "read", args: { path: "big.txt" } }] }, "Done.");
  await session.prompt("/init Cover the database.");
  expect(model.requests[0].text).toMatch(/Write an AGENTS\.md.*Cover the database\./s);
  expect((await session.prompt("/context")).text).toMatch(
    /holds [\d,]+ of .*tokens:\s+- Results of `read`: 4,.*system prompt/s,
  );
});
