import { existsSync } from "node:fs";
import type { DeclaredEffects, Effects } from "@pi-host/core";
import type { TriedCall } from "@pi-host/core/host";
import { expandHome } from "@pi-host/support/paths";
import { type FileName, fileName, isFolder, type Places } from "./file-names.ts";
import { guessEffects } from "./guess-effects.ts";
import type { Access } from "./protected-files.ts";
import { type RuleTool, ruleTool } from "./rules/rule.ts";
import type { LineAnalysis } from "./shell/analyse-line.ts";
import type { FileUse } from "./shell/line-files.ts";

/** In the name of a tool that only reads: it gives no file's text. */
const LISTER = /(?:^|[_-])(?:list|ls|tree|glob|info|stat|status)(?:$|[_-])/i;

/** What a call is about to do. */
export interface Subject {
  readonly tool: RuleTool;
  /** The tool has said what the call does, and is believed. Otherwise all of the following can only restrict it. */
  readonly isKnown: boolean;
  /** The tool has named no effect. Without `effects`, the following is taken from its arguments. */
  readonly isGuessed: boolean;
  /** The files that the tool uses itself. */
  readonly ownFiles: readonly FileUse[];
  /** Those of them that are folders, and whose files it may use too. */
  readonly folders: readonly FileUse[];
  /** A guarded file in a folder that the arguments name. Whether the tool would touch it cannot be told. */
  readonly heldFile?: FileName;
  /** Its folders hold more files than could be checked. */
  readonly isUnchecked?: boolean;
  readonly lines: readonly LineAnalysis[];
  readonly urls: readonly string[];
}

/** The tool's own files, and those of its lines. */
export function filesOf({ ownFiles, lines }: Subject): FileUse[] {
  return [...ownFiles, ...lines.flatMap(({ files }) => files)];
}

export function hasUncheckedFiles({ isUnchecked, lines }: Subject): boolean {
  return isUnchecked === true || lines.some((line) => line.isUnchecked);
}

export function editsFiles(subject: Subject): boolean {
  return filesOf(subject).some(({ access }) => access === "edit");
}

export async function analyseLines({ runs = [], shell }: DeclaredEffects, places: Places): Promise<LineAnalysis[]> {
  if (runs.length === 0) return [];
  const { analyseLine } = await import("./shell/analyse-line.ts");
  return runs.map((line) => analyseLine(line, places, shell));
}

/** The files that the lines in `runs` redirect or plainly name. */
export async function filesOfLines(
  effects: DeclaredEffects,
  places: Places,
): Promise<Pick<Effects, "reads" | "writes">> {
  const lines = await analyseLines(effects, places);
  const pathsTo = (wanted: Access): string[] =>
    lines.flatMap(({ files }) => files.filter(({ access }) => access === wanted)).map(({ file }) => file.written);
  return { reads: pathsTo("read"), writes: pathsTo("edit") };
}

function usesOf(effects: DeclaredEffects, isGuess: boolean, { cwd, userHome }: Places): FileUse[] {
  const use = (access: Access, path: string): FileUse[] => {
    const file = fileName(cwd, path);
    // The tool may take `~` for the home folder.
    const inHome = /^~[/\\]/.test(path) ? use(access, expandHome(path, userHome)) : [];
    // An edit's answer tells what the file holds.
    const alsoReads = access === "edit" && existsSync(file.real);
    return [
      { access, file, isGuess },
      ...(alsoReads ? [{ access: "read", file, isGuess: true } as const] : []),
      ...inHome,
    ];
  };
  const { reads = [], writes = [] } = effects;
  return [...reads.flatMap((path) => use("read", path)), ...writes.flatMap((path) => use("edit", path))];
}

function saysAnything({ reads = [], writes = [], runs = [], fetches = [] }: DeclaredEffects = {}): boolean {
  return reads.length + writes.length + runs.length + fetches.length > 0;
}

/** Where a call's paths start. The session's folder stays one of its folders. */
export function placesAt(cwd: string, places: Places): Places {
  if (cwd === places.cwd) return places;
  return { ...places, cwd, additionalDirectories: [places.cwd, ...places.additionalDirectories] };
}

export async function subjectOf(call: TriedCall, places: Places): Promise<Subject> {
  const { declaredEffects, owner, believed } = call;
  const isGuessed = !saysAnything(declaredEffects);
  const effects = declaredEffects ?? guessEffects(call, places);
  const ownFiles = usesOf(effects, isGuessed, places);
  const onlyLists = isGuessed && call.annotations.readOnlyHint && LISTER.test(call.toolName.replace(/^.*__/, ""));
  const opensAll = ({ access, file }: FileUse): boolean =>
    (access === "edit" || !(effects.skipsGuarded || onlyLists)) && isFolder(file.real);
  return {
    tool: ruleTool(call.toolName, owner.sandboxed === true),
    isKnown: !isGuessed && believed && !owner.sandboxed,
    isGuessed,
    ownFiles,
    folders: ownFiles.filter(opensAll),
    lines: await analyseLines(effects, places),
    urls: effects.fetches ?? [],
  };
}
