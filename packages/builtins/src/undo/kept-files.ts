import * as fs from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { expireAfterWrite } from "@pi-host/support/expiry";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { PRIVATE_FOLDER } from "@pi-host/support/private-files";
import { projectOf } from "@pi-host/support/project";
import type { Limits } from "../limits.ts";
import { type FileState, isLink, readState } from "./file-state.ts";

export const keptIn = (dataDir: string): string => join(dataDir, "kept");

/** Only by age: any of them may be the only copy, so no bound on their size pushes one out. */
export function expireKeptFiles(pi: ExtensionAPI, limits: Limits): void {
  void expireAfterWrite(keptIn(pi.dataDir), { days: limits.undoDays, bytes: Infinity }, 0);
}

/** A folder of plain files, laid out like the project, which holds what one undo would otherwise destroy. */
export class KeptFiles {
  readonly name: string;
  readonly folder: string;
  isEmpty = true;
  readonly #project: string;
  readonly #made = new Set<string>();

  constructor(pi: ExtensionAPI, suffix = "") {
    const time = new Date().toISOString().slice(0, 19).replaceAll(":", "");
    this.name = `${time}-${crypto.randomUUID().slice(0, 6)}${suffix}`;
    this.folder = join(keptIn(pi.dataDir), this.name);
    this.#project = projectOf(canonicalPath(pi.cwd));
  }

  placeOf(path: string): string {
    if (isInside(this.#project, path)) return join(this.folder, relative(this.#project, path));
    const { root } = parse(path);
    return join(this.folder, ".outside", root.replace(/\W/g, ""), path.slice(root.length));
  }

  /**
   * For a file that is about to lose its name. Keeping the file itself takes no room, and a program that still has it
   * open writes on into what is kept.
   */
  adopt(path: string, stats: fs.Stats): void {
    try {
      if (stats.isFile() && stats.nlink === 1) fs.linkSync(path, this.#prepare(path));
      else this.copy(path, stats);
      this.isEmpty = false;
    } catch {
      // It lies on another disk, or on one without links.
      this.copy(path, stats);
    }
  }

  copy(path: string, stats: fs.Stats): void {
    if (stats.isSymbolicLink()) this.write(path, readState(path, stats));
    else fs.copyFileSync(path, this.#prepare(path), fs.constants.COPYFILE_FICLONE);
    this.isEmpty = false;
  }

  write(path: string, { mode, bytes }: FileState): void {
    if (isLink(mode)) fs.symlinkSync(bytes, this.#prepare(path));
    else fs.writeFileSync(this.#prepare(path), bytes, { mode });
    this.isEmpty = false;
  }

  #prepare(path: string): string {
    const place = this.placeOf(path);
    if (!this.#made.has(dirname(place))) fs.mkdirSync(dirname(place), { recursive: true, mode: PRIVATE_FOLDER });
    this.#made.add(dirname(place));
    return place;
  }
}
