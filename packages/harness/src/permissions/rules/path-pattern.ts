import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { IS_WINDOWS } from "@pi-host/support/programs";
import picomatch from "picomatch";
import {
  type FileName,
  fileBelow,
  fileName,
  folded,
  foldedNames,
  foldedSpellings,
  folderName,
  foldersOf,
  namesAfter,
  namesBelow,
  type Places,
  spellingsOf,
} from "../file-names.ts";

const GLOB = /(?<!\\)[*?[{]/;
const unescaped = (text: string): string => text.replace(/\\(.)/g, "$1");

/** Brackets and bars are plain text in a gitignore pattern, as in `app/(auth)/**`. */
function compile(glob: string): (path: string) => boolean {
  if (glob === "") return (path) => path === "";
  const escaped = glob.replace(/\\.|[()|+!]/g, (text) => (text.length > 1 ? text : `\\${text}`));
  const pattern = picomatch.makeRe(escaped, { dot: true, posix: true, flags: "s", windows: false });
  return (path) => path !== "" && (path === escaped || pattern.test(path));
}

/** How many of the names lead to the first file or folder that matches. What lies in a folder matches with it. */
function depthOfMatch(matches: (path: string) => boolean, names: readonly string[]): number | undefined {
  let path = "";
  for (let depth = 0; depth <= names.length; depth++) {
    if (matches(path)) return depth;
    path += depth === 0 ? names[depth] : `/${names[depth]}`;
  }
  return undefined;
}

/** What stands between the brackets of `Read(…)` and `Edit(…)`: a gitignore pattern. */
export class PathPattern {
  /** It has no wildcard. */
  readonly isLiteral: boolean;
  readonly #start: "root" | "home" | "project" | "projectOrRoot" | "anywhere";
  /** The folders before the first wildcard. */
  readonly #base: string;
  readonly #exact: (path: string) => boolean;
  readonly #folded: (path: string) => boolean;
  /** For `./name` and `name/**`, a test of one folded name: a deny or ask rule finds that name at any depth. */
  readonly #anyDepth?: (name: string) => boolean;

  /** Throws the reason why `text` is no pattern. */
  constructor(text: string) {
    if (text.startsWith("!")) throw new Error("a path cannot be negated; write a rule in another list");
    if (/^~[^/\\]|^\$|^%\w+%/.test(text)) throw new Error("a path starts with ~/ for your home, or // for the root");
    if (/^(["']).*\1$/.test(text)) throw new Error("write the path without quotes");
    // A backslash escapes only what needs it. Any other is Windows' separator.
    const path = text.replace(/\\([*?[\]{}\\ ()!])|\\/g, (all, escaped?: string) =>
      escaped && !(escaped === "*" && IS_WINDOWS) ? all : `/${escaped ?? ""}`,
    );
    const names = path.split("/").filter((name) => name !== "" && name !== ".");
    if (/^(?:\/\/|[a-z]:\/)/i.test(path)) this.#start = "root";
    else if (names[0] === "~" && path.startsWith("~")) this.#start = "home";
    else if (path.startsWith("/")) this.#start = "projectOrRoot";
    else if (names[0] === "**" || !/\/.|^\.\.?\/?$/.test(path)) this.#start = "anywhere";
    else this.#start = "project";

    const [only, ...deeper] = names.at(-1) === "**" ? names.slice(0, -1) : names;
    if (this.#start === "project" && only && only !== ".." && deeper.length === 0) {
      const name = folded(unescaped(only));
      this.#anyDepth = GLOB.test(only) ? compile(folded(only)) : (each) => each === name;
    }
    if (this.#start === "home") names.shift();
    if (this.#start === "anywhere" && names[0] !== "**") names.unshift("**");
    const firstGlob = names.findIndex((name) => GLOB.test(name));
    const glob = firstGlob < 0 ? "" : names.splice(firstGlob).join("/");
    if (glob.split("/").includes("..")) throw new Error(".. cannot follow a wildcard");
    this.isLiteral = !GLOB.test(path);
    this.#base = unescaped(names.join("/"));
    // `secrets/**` is meant to hold for the folder too.
    const pattern = glob.replace(/(?:^|\/)\*\*$/, "");
    this.#exact = compile(pattern);
    this.#folded = compile(folded(pattern));
    if (this.#start === "anywhere" && pattern === "") this.#start = "project";
  }

  /**
   * For an allow rule: the file or folder that the pattern names and in which `file` really lies. A link in the
   * project is not followed on the pattern's side, since whoever wrote the project chose where it leads.
   */
  covering(file: FileName, places: Places): string | undefined {
    const outside = this.#outsideProject(places);
    const isAbsolute = this.#start !== "projectOrRoot" || this.#looksAbsolute(places);
    const base = outside && isAbsolute ? outside.real : join(folderName(places.cwd).real, this.#base);
    const names = (IS_WINDOWS ? namesBelow : namesAfter)(base, file.real);
    const depth = names && depthOfMatch(this.#exact, names);
    return names && depth !== undefined ? join(base, ...names.slice(0, depth)) : undefined;
  }

  /** For a deny or ask rule: a test of a file's every spelling, from every folder that the pattern may start at. */
  catcher(places: Places): (file: FileName) => boolean {
    const folders = foldersOf(places);
    const matches = (names: string[] | undefined): boolean =>
      !!names && depthOfMatch(this.#folded, names) !== undefined;
    if (this.#start === "anywhere")
      return (file) => spellingsOf(file).some((path) => matches(foldedNames(path, folders)));

    const outside = this.#outsideProject(places);
    const inProject = this.#start.startsWith("project") ? folders.map((folder) => fileBelow(folder, this.#base)) : [];
    const bases = [...inProject, ...(outside ? [outside] : [])].flatMap(spellingsOf).map(folded);
    const anyDepth = this.#anyDepth;
    const tops = anyDepth ? folders.flatMap(foldedSpellings) : [];
    const isCaught = (path: string): boolean =>
      bases.some((base) => matches(namesAfter(base, path))) ||
      tops.some((top) => anyDepth && namesAfter(top, path)?.some(anyDepth));
    return (file) => foldedSpellings(file).some(isCaught);
  }

  /** Where the pattern starts, apart from the folders of the session: all that it matches elsewhere lies there. */
  starts(places: Places): { file: FileName; hasWildcard: boolean }[] {
    if (this.#start === "anywhere") return [];
    const inProject = this.#start.startsWith("project") ? fileBelow(folderName(places.cwd), this.#base) : undefined;
    const files = [inProject ?? [], this.#outsideProject(places) ?? []].flat();
    return files.map((file) => ({ file, hasWildcard: !this.#exact("") }));
  }

  #outsideProject({ cwd, userHome }: Places): FileName | undefined {
    if (this.#start === "home") return fileBelow(folderName(userHome), this.#base);
    if (this.#start !== "root" && this.#start !== "projectOrRoot") return undefined;
    const { root } = parse(cwd);
    if (!IS_WINDOWS) return fileBelow(folderName(root), this.#base);
    // Windows' drive is written `C:/x` or `//c/x`.
    return fileName(root, resolve(root, this.#base.replace(/^([a-z]):?(?:\/|$)/i, "$1:/")));
  }

  /** `/docs` starts at the project, but nobody means that by `/home/me/notes`. */
  #looksAbsolute({ cwd, userHome }: Places): boolean {
    const path = resolve(parse(cwd).root, this.#base);
    return [cwd, userHome, tmpdir()].some((folder) => folder !== parse(folder).root && namesBelow(folder, path));
  }
}

/** A path as a rule spells it, so that it matches only itself. */
export function escapePath(names: readonly string[]): string {
  return names.map((name) => name.replace(/[*?[\]{}\\]/g, "\\$&")).join("/");
}
