import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fillCommand, shellWords } from "../src/formats/shell-text.ts";

const fill = (command: string, text: string) => fillCommand(command, /@@/g, () => ({ text }));

const PLACES = [
  "printf %s @@",
  'printf %s "@@"',
  "printf %s '@@'",
  'printf %s "$(printf %s @@)"',
  `printf %s "$(printf %s "@@")"`,
  'printf %s "${unset:-"@@"}"',
  'printf %s "$(case a in a) printf %s @@;; esac)"',
  'v=@@; printf %s "$v"',
  "# @@ don't\nprintf %s @@",
  `: "it's" '"' \\"; printf %s @@`,
  ": <<'END'\nit's\nEND\nprintf %s @@",
  "tr -d '\\n' <<END\n@@\nEND",
  "tr -d '\\n' <<'END'\n@@\nEND",
];

test("a value reaches the program as it is, wherever it stands", async () => {
  const unit = fc.constantFrom(..."'\"`$\\ ;()#*&|<a~{}!", "$(echo x)");
  const values = await fc.sample(fc.string({ unit, minLength: 1, maxLength: 8 }), { seed: 1, numRuns: 25 });
  for (const place of PLACES) {
    const script = values.map((value) => `${fill(place, value)}\necho`).join("\n");
    expect(execFileSync("bash", ["-c", script], { encoding: "utf8" }).split("\n"), place).toEqual([...values, ""]);
  }
});

test("where no spelling is safe, it says so", () => {
  expect(fill("echo `cat @@`", "a.txt")).toBe("echo `cat a.txt`");
  expect(() => fill("echo `cat @@`", "a`b")).toThrow("cannot safely");
  expect(() => fill("echo $(( @@ ))", "a[$(b)]")).toThrow("cannot safely");
  expect(() => fill("cat <<'END'\n@@\nEND", "a\nEND\nb")).toThrow("cannot safely");
});

test("words stay words, and an escaped placeholder stays", () => {
  const value = { text: "a 'b c'", words: ["a", "b c"] };
  expect(fillCommand('run @@ "@@" \\@@', /@@/g, () => value)).toBe(`run a 'b c' "a 'b c'" \\@@`);
});

test.each([
  ['sh "$CLAUDE_PROJECT_DIR"/a\\ b.sh > log', "$CLAUDE_PROJECT_DIR/a b.sh"],
  ["bash -c 'cd x && ./a.sh'", "./a.sh"],
  ["$(git rev-parse --show-toplevel)/a.sh", "$(git rev-parse --show-toplevel)/a.sh"],
  [`node -e "require('./a.js')"`, "./a.js"],
  ["sh <<E\n./a.sh\nE", "./a.sh"],
  ["sh < a.sh", "a.sh"],
])("%j names %s", (command, file) => {
  expect(shellWords(command)).toContain(file);
  expect(shellWords(command)).not.toContain("log");
});
