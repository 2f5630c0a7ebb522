import { expect, test } from "vitest";
import { toolMatcher } from "../src/tool-names.ts";

const TOOLS = ["bash", "mcp__git__log", "mcp__github__get_issue", "mcp__github__get__all", "mcp__github2__get_issue"];

test.each([
  ["Bash", ["bash"]],
  ["bas", []],
  ["mcp__github", ["mcp__github__get_issue", "mcp__github__get__all"]],
  ["MCP__Git", ["mcp__git__log"]],
  ["mcp__*hub", ["mcp__github__get_issue", "mcp__github__get__all"]],
  ["mcp__github__get", []],
  ["mcp__*__get_issue", ["mcp__github__get_issue", "mcp__github2__get_issue"]],
  ["*", TOOLS],
])("%s names %j", (pattern, named) => {
  expect(TOOLS.filter(toolMatcher([pattern]))).toEqual(named);
});
