import { type Expression, type Program, parse } from "acorn";
import { type Plugin, rewrite } from "./patches.ts";

/** An object that becomes the schema when it is first used. Its source text goes into the bundle. */
function lazySchema(build: () => object): object {
  const become = (): object => Object.getPrototypeOf(Object.setPrototypeOf(standIn, build()));
  const standIn: object = Object.create(
    new Proxy({}, { get: (_, key) => Reflect.get(become(), key), has: (_, key) => key in become() }),
  );
  return standIn;
}

/** The calls that make a constant with one of the `names`, at the top or in a `build…` function. */
function* findSchemas(statements: Program["body"], names: RegExp): Generator<Expression> {
  for (const statement of statements) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type === "FunctionDeclaration" && node.id.name.startsWith("build")) {
      yield* findSchemas(node.body.body, names);
    }
    if (node?.type !== "VariableDeclaration") continue;
    for (const { id, init } of node.declarations) {
      if (id.type === "Identifier" && names.test(id.name) && init?.type === "CallExpression") yield init;
    }
  }
}

/** The ACP and MCP SDKs build hundreds of zod schemas when they load, of which a session uses a few. This defers them. */
export function lazySchemas(files: RegExp, names: RegExp): Plugin {
  return rewrite("lazy schemas", files, (code) => {
    const { body } = parse(code, { ecmaVersion: "latest", sourceType: "module" });
    let deferred = "";
    let copied = 0;
    for (const { start, end } of findSchemas(body, names)) {
      deferred += `${code.slice(copied, start)}/* @__PURE__ */ lazySchema(() => ${code.slice(start, end)})`;
      copied = end;
    }
    if (copied === 0) return code;
    return `${deferred}${code.slice(copied)}\n${lazySchema}`;
  });
}
