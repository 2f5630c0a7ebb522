import ts from "typescript";
import type { Entry } from "../reference/api-index.ts";
import { CORE_ENTRIES, type CompiledCore } from "./compile-core.ts";
import { readDocComment } from "./doc-comment.ts";
import { moduleOf } from "./modules.ts";
import { notesFor } from "./notes.ts";
import { describeRequirement } from "./permissions.ts";

/** An entry before the types that it names are known. */
export type UntypedEntry = Omit<Entry, "types">;

/** How code reaches the members of an interface, and of those that it extends. */
const RECEIVERS: Readonly<Record<string, { path: string; where?: string }>> = {
  ExtensionAPI: { path: "pi" },
  ExtensionUI: { path: "pi.ui", where: "Also on `ctx.ui`, which closes a dialog when its call is cancelled." },
  EventBus: { path: "pi.events" },
  ExtensionContext: { path: "ctx" },
  ToolContext: { path: "ctx", where: "Only on the `ctx` of a tool's `execute`." },
  CommandContext: { path: "ctx", where: "Only on the `ctx` of a slash command." },
  SessionManager: { path: "ctx.sessionManager" },
  TestHost: { path: "testHost", where: "On what `createTestHost` returns." },
};

/** A top-level name of core. A function has one node an overload. */
interface Declaration {
  readonly module: string;
  readonly nodes: ts.Statement[];
}

function nameOf(statement: ts.Statement): string | undefined {
  const declared = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
  return ts.getNameOfDeclaration(declared as ts.Declaration)?.getText();
}

function collectDeclarations({ declarations }: CompiledCore): Map<string, Declaration> {
  const found = new Map<string, Declaration>();
  for (const [path, file] of declarations) {
    for (const [name, nodes] of Map.groupBy(file.statements, nameOf)) {
      if (name && !found.has(name)) found.set(name, { module: moduleOf(path), nodes });
    }
  }
  return found;
}

/** The package that exports each public name. */
function collectExports({ declarations }: CompiledCore): Map<string, string> {
  const pairs = Object.entries(CORE_ENTRIES).flatMap(([subpath, path]) =>
    (declarations.get(path)?.statements.filter(ts.isExportDeclaration) ?? [])
      .flatMap(({ exportClause }) => (exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : []))
      .map(({ name }) => [name.text, subpath === "index" ? "@pi-host/core" : `@pi-host/core/${subpath}`] as const),
  );
  return new Map(pairs);
}

function describe(name: string, nodes: readonly ts.Node[]): Omit<UntypedEntry, "module" | "kind" | "facts"> {
  const comments = nodes.map(readDocComment);
  const notes = [...comments, notesFor(name)];
  const [first] = nodes;
  return {
    name,
    // The members of an interface have entries of their own, so their tags would only lengthen it.
    signature: nodes
      .map((node) => node.getText().replace(/^export (declare )?/, ""))
      .join("\n")
      .replace(/\n\s*\* @.*?(?=\n\s*\*\/)/gs, ""),
    parameters: (first && ts.isFunctionLike(first) ? first.parameters : undefined)?.map((parameter) => ({
      name: parameter.name.getText(),
      type: parameter.type?.getText().replace(/\s+/g, " ") ?? "unknown",
      optional: parameter.questionToken !== undefined,
    })),
    text: comments.map(({ text }) => text).join(" "),
    keywords: notes.flatMap(({ keywords }) => keywords),
    tasks: notes.flatMap(({ tasks }) => tasks),
    example: notes.find(({ example }) => example)?.example,
  };
}

function describeMembers(all: Map<string, Declaration>, owner: string, path: string, where?: string): UntypedEntry[] {
  const { module = "", nodes: [node] = [] } = all.get(owner) ?? {};
  if (!node || !ts.isInterfaceDeclaration(node)) return [];
  const inherited = (node.heritageClauses?.[0]?.types ?? [])
    .map((base) => base.expression.getText())
    .filter((base) => !(base in RECEIVERS))
    .flatMap((base) => describeMembers(all, base, path, where));
  const own = [...Map.groupBy(node.members, (member) => `${path}.${member.name?.getText()}`)].map(([name, nodes]) => {
    // What lies under a member of `ctx` needs what that member needs.
    const guarded = name.replace(/^(ctx\.\w+)\..*/, "$1");
    const draft = describe(name, nodes);
    const facts = {
      ...(where && { Where: where }),
      ...(module !== "testing" && { Permission: describeRequirement(guarded) }),
    };
    return { ...draft, signature: draft.signature.replace(/^ {2}/gm, ""), module, kind: "member" as const, facts };
  });
  return [...own, ...inherited];
}

/** The members of `pi`, `ctx` and the test host, core's public names, and the types that extensions meet in those. */
export function describeDeclarations(core: CompiledCore): UntypedEntry[] {
  const all = collectDeclarations(core);
  const exported = collectExports(core);
  const members = Object.entries(RECEIVERS).flatMap(([owner, { path, where }]) =>
    describeMembers(all, owner, path, where),
  );
  const declared = [...all].flatMap(([name, { module, nodes }]): UntypedEntry[] => {
    const isType = nodes.every((node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node));
    const from = exported.get(name);
    if (!from && !(isType && module !== "hosting" && module !== "hooks")) return [];
    const facts = from ? { "Import from": `\`${from}\`` } : undefined;
    return [{ ...describe(name, nodes), module, kind: isType ? "type" : "value", facts: facts ?? {} }];
  });
  return [...members, ...declared];
}
