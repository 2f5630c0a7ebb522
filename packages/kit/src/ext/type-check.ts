import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Candidate } from "@pi-host/harness/internal";
import type TypeScript from "typescript";
import { LIMITS } from "../limits.ts";
import { unpackSdk } from "./types.ts";

const TYPESCRIPT_FILE = /\.[cm]?ts$/i;

/** An import that is missing fails the trial if it matters, and a type that is left out is no mistake. */
function isAboutMissingTypes({ code }: TypeScript.Diagnostic): boolean {
  const unresolved = [2307, 2664, 2688, 2792, 2882];
  return unresolved.includes(code) || (code >= 7000 && code < 8000);
}

function ownConfigOf({ path, manifest }: Candidate): string | undefined {
  const file = join(manifest ? path : dirname(path), "tsconfig.json");
  return existsSync(file) ? file : undefined;
}

function createProgram(ts: typeof TypeScript, sdk: string, entries: string[], ownConfig?: string): TypeScript.Program {
  const parse = (file: string): TypeScript.ParsedCommandLine | undefined =>
    ts.getParsedCommandLineOfConfigFile(file, {}, { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} });
  const own = ownConfig === undefined ? undefined : parse(ownConfig);
  // An author chooses how strict to be. Where a name is found is the host's affair.
  const strictness = Object.entries(own?.options ?? {}).filter(([key]) => /^(strict|noImplicit|noUnchecked)/.test(key));
  const options = {
    ...parse(join(sdk, "tsconfig.json"))?.options,
    ...Object.fromEntries(strictness),
    paths: undefined,
  };

  const host = ts.createCompilerHost(options);
  const lender = join(sdk, "lender.ts");
  host.resolveModuleNameLiterals = (literals, importer) =>
    literals.map(({ text }) => {
      const from = (file: string, name = text) => ts.resolveModuleName(name, file, options, host);
      if (text.startsWith("@pi-host/core")) return from(lender);
      const found = from(importer);
      return !found.resolvedModule && /^zod(\/v4)?$/.test(text) ? from(lender, "zod") : found;
    });
  const declarations = own?.fileNames.filter((file) => file.endsWith(".d.ts")) ?? [];
  return ts.createProgram([...entries, ...declarations], options, host);
}

function describe(ts: typeof TypeScript, { file, start = 0, messageText }: TypeScript.Diagnostic): string {
  const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}: ` : "";
  return place + ts.flattenDiagnosticMessageText(messageText, "\n  ");
}

/** The type errors in the extensions' own TypeScript, against this pi-host's API. Nothing needs to be installed. */
export function typeErrors(candidates: readonly Candidate[]): string[] {
  const typed = candidates.filter(
    ({ entries, problem }) => !problem && entries.some((path) => TYPESCRIPT_FILE.test(path)),
  );
  if (typed.length === 0) return [];
  const sdk = unpackSdk();
  const ts: typeof TypeScript = createRequire(join(sdk, "lender.js"))("./node_modules/typescript");

  const errors: string[] = [];
  for (const [ownConfig, group] of Map.groupBy(typed, ownConfigOf)) {
    const entries = group.flatMap((each) => each.entries).filter((path) => TYPESCRIPT_FILE.test(path));
    const program = createProgram(ts, sdk, entries, ownConfig);
    for (const file of program.getSourceFiles()) {
      if (file.isDeclarationFile || program.isSourceFileFromExternalLibrary(file)) continue;
      const found = program.getSemanticDiagnostics(file).filter((each) => !isAboutMissingTypes(each));
      errors.push(...found.map((each) => describe(ts, each)));
    }
  }
  const more = errors.length - LIMITS.typeErrors;
  return more > 0 ? [...errors.slice(0, LIMITS.typeErrors), `… and ${more} more type errors`] : errors;
}
