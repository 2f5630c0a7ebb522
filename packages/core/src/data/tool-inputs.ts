/**
 * The arguments of tools by name, which type `input` in a handler with the option `tool`. To add a tool, write
 * `declare module "@pi-host/core" { interface ToolInputs { deploy: { target: string } } }`.
 */
export interface ToolInputs {
  read: { path: string; offset?: number; limit?: number; column?: number };
  write: { path: string; content: string };
  edit: { path: string; edits: { oldText: string; newText: string; replaceAll?: boolean }[] };
  /** `timeout` is in seconds. */
  bash: { command: string; timeout?: number; background?: boolean };
  job: { id: string; action: "output" | "wait" | "stop"; timeout?: number };
  grep: {
    pattern: string;
    path?: string;
    glob?: string;
    ignoreCase?: boolean;
    literal?: boolean;
    context?: number;
    output?: "lines" | "files" | "count";
    limit?: number;
  };
  find: { pattern: string; path?: string; limit?: number };
  ls: { path?: string; limit?: number };
  tool_search: { query: string; namespace?: string; limit?: number };
  codemode: { code: string; timeout?: number };
  task: { description: string; prompt: string; agent?: string };
  todo: { todos: { content: string; status: "pending" | "in_progress" | "completed" }[] };
  web_fetch: { url: string; offset?: number };
  ask_user: { questions: { question: string; options?: string[] }[] };
  submit_plan: { plan: string };
}

/** A tool's name, a glob in which `*` stands for any text, or a list of those. Letter case does not matter. */
export type ToolSelector = string | readonly string[];
