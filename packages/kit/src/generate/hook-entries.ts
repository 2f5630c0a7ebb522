import { HOOKS, type HookContract, type HookKind } from "@pi-host/core";
import { DEFAULT_LIMITS } from "@pi-host/core/host";
import ts from "typescript";
import type { Notes } from "../reference/api-index.ts";
import { CORE_SOURCE, type CompiledCore } from "./compile-core.ts";
import type { UntypedEntry } from "./declaration-entries.ts";
import { readDocComment } from "./doc-comment.ts";
import { describeRequirement } from "./permissions.ts";

const FAILURE: Readonly<Record<HookKind, string>> = {
  observe: "Reported; the other handlers run.",
  transform: 'Reported, and its change is dropped. With `onError: "block"` the step fails.',
  gate: "Reported, and the call is blocked.",
  vote: "Reported, and it counts as a vote to ask.",
};

const WITHHELD = 'Reported, and the result is withheld. With `onError: "skip"` it passes.';

const FOR_A_CHILD = {
  always: "Always fires.",
  "on request": "Fires with `{ children: true }`.",
  never: "Does not fire.",
} as const;

function describeOrder({ kind, streaming, stops }: HookContract): string {
  if (kind === "vote") return "Load order. Every handler is asked, and none sees another's vote.";
  if (streaming) return "Each extension gets its events in order. Only its own later handlers wait for it.";
  if (kind === "observe") return "Load order, one after another.";
  if (kind === "gate") return "Load order. The first block wins.";
  return `Load order. Each sees the last one's result${stops ? ", until one handles or cancels the event" : ""}.`;
}

/** Writes a type out one level deep, with the comments on its fields. */
function spellOut(checker: ts.TypeChecker, type: ts.Type): string {
  const write = (each: ts.Type): string => checker.typeToString(each, undefined, ts.TypeFormatFlags.NoTruncation);
  const withoutUndefined = (text: string): string => text.replaceAll(" | undefined", "");
  if (type.isUnion()) return type.types.map((each) => `\n  | ${withoutUndefined(write(each))}`).join("");
  const fields = checker.getPropertiesOfType(type).map((field) => {
    const comment = ts.displayPartsToString(field.getDocumentationComment(checker));
    const written = write(checker.getTypeOfSymbol(field));
    const rest = field.flags & ts.SymbolFlags.Optional ? `?: ${withoutUndefined(written)}` : `: ${written}`;
    return `${comment && `  /** ${comment} */\n`}  ${field.name}${rest};\n`;
  });
  return fields.length > 0 ? ` {\n${fields.join("")}}` : ` ${write(type)}`;
}

/** Reads a hook's row in core's table: its type arguments are the event and the result, and its comment has the notes. */
function rowReader({ program }: CompiledCore): (hook: string) => Notes & { signature: string } {
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(`${CORE_SOURCE}/hooks/table.ts`);
  const table = checker.resolveName("Table", file, ts.SymbolFlags.Type, false);
  const typeOf = (owner: ts.Type | undefined, property: string): ts.Type | undefined => {
    const symbol = owner?.getProperty(property);
    return symbol && checker.getTypeOfSymbol(symbol).getNonNullableType();
  };
  return (hook) => {
    const rows = table && checker.getDeclaredTypeOfSymbol(table);
    const fold = typeOf(typeOf(rows, hook), "fold");
    const [event, result] = (fold?.getCallSignatures()[0]?.parameters ?? []).map((parameter) =>
      spellOut(checker, checker.getTypeOfSymbol(parameter)),
    );
    if (!event || !result) throw new Error(`Core's hook table gives no event and result types for ${hook}`);
    const row = rows?.getProperty(hook)?.valueDeclaration;
    const { keywords = [], tasks = [], example } = row ? readDocComment(row) : {};
    if (!keywords.length || !tasks.length || !example) {
      throw new Error(`The row of ${hook} needs a doc comment with @keywords, @tasks and @example`);
    }
    return { signature: `type Event =${event};\ntype Result =${result};`, keywords, tasks, example };
  };
}

export function describeHooks(core: CompiledCore): UntypedEntry[] {
  const readRow = rowReader(core);
  return Object.values(HOOKS).map((hook) => ({
    name: hook.name,
    module: "hooks",
    kind: "hook",
    text: hook.description,
    facts: {
      Kind: hook.kind,
      Order: describeOrder(hook),
      Deadline: `${(hook.timeoutMs ?? DEFAULT_LIMITS.handlerMs) / 1000} s`,
      "On failure": hook.name === "tool_result" ? WITHHELD : FAILURE[hook.kind],
      "For a child": FOR_A_CHILD[hook.children ?? "never"],
      Permission: describeRequirement(hook.name) + (hook.kind === "vote" ? ", and `approve` for a vote to allow" : ""),
    },
    ...readRow(hook.name),
  }));
}
