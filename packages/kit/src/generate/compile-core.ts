import { posix } from "node:path";
import ts from "typescript";
import { inRepository, pathFrom } from "./repository.ts";

export const CORE_SOURCE: string = inRepository("packages/core/src");

/** What an author can import, as paths in core's source without their ending. */
export const CORE_ENTRIES = { index: "index", host: "host", testing: "testing/index" } as const;

/** Core, as the compiler sees it. */
export interface CompiledCore {
  readonly program: ts.Program;
  /** The declaration files that the entries reach, by paths such as `api/tools`. */
  readonly declarations: ReadonlyMap<string, ts.SourceFile>;
}

/** Emits core's declarations in memory. It checks nothing: `typecheck` does, and the check is most of the time. */
export function compileCore(): CompiledCore {
  const entries = Object.values(CORE_ENTRIES);
  const program = ts.createProgram(
    entries.map((entry) => `${CORE_SOURCE}/${entry}.ts`),
    {
      lib: ["lib.es2024.d.ts"],
      types: [],
      module: ts.ModuleKind.Preserve,
      allowImportingTsExtensions: true,
      strict: true,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      newLine: ts.NewLineKind.LineFeed,
    },
  );

  const declarations = new Map<string, ts.SourceFile>();
  const pending = new Set<string>(entries);
  for (const path of pending) {
    const source = program.getSourceFile(`${CORE_SOURCE}/${path}.ts`);
    const { diagnostics } = program.emit(source, (name, text) => {
      const halfIndented = text.replace(/^(?: {4})+/gm, (indent) => indent.slice(indent.length / 2));
      declarations.set(path, ts.createSourceFile(name, halfIndented, ts.ScriptTarget.Latest, true));
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (fileName.startsWith(".")) pending.add(posix.join(posix.dirname(path), fileName.replace(/\.ts$/, "")));
      }
    });
    if (!declarations.has(path)) {
      const causes = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
      throw new Error(`No declarations for ${pathFrom(inRepository("."), CORE_SOURCE)}/${path}.ts: ${causes}`);
    }
  }
  return { program, declarations };
}
