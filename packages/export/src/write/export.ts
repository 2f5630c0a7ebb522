import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errorMessage, HOOKS } from "@pi-host/core";
import { VERSION } from "@pi-host/core/host";
import type { Candidate } from "@pi-host/harness/internal";
import type { Json } from "@pi-host/support/json";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { type Exported, importEntry } from "../runtime/exported.ts";
import { readCode } from "./code.ts";
import { writeExtension, writeText } from "./extension.ts";
import { type Fit, fitOf, TARGETS, type Target, type Uses } from "./fit.ts";
import { readPackage } from "./packages.ts";

export interface ExportRequest extends Omit<Uses, "code"> {
  readonly candidate: Candidate;
  readonly target: Target;
  readonly out: string;
  /** The folder of the command's assets. */
  readonly assets: string;
}

export interface ExportResult extends Pick<Fit, "lacking" | "differences"> {
  /** The extension's name, as a plugin may be called. */
  readonly name: string;
  readonly path: string;
}

/** The key of package.json that tells an earlier export from somebody's work. */
const MARK = "exportedBy";

const writeJson = (path: string, value: object): void => writeText(path, `${JSON.stringify(value, null, 2)}\n`);

function checkDestination(path: string, source: string): void {
  if (isInside(path, source)) throw new Error(`${path} holds the extension itself. Give --out another folder`);
  if (!existsSync(path) || readdirSync(path).every((name) => name.startsWith(".")) || MARK in readPackage(path)) return;
  throw new Error(`${path} is not empty, and is no earlier export. Give --out a new folder`);
}

/** The files that make the folder a plugin or a package of the target's. */
function writeAdapter(
  out: string,
  { target, assets }: ExportRequest,
  exported: Exported,
  about: Json & { name: string },
): void {
  const isOthers = (file: string): boolean =>
    Object.keys(TARGETS).some((each) => each !== target && basename(file) === `${each}.js`);
  cpSync(join(assets, "export/runtime"), join(out, "runtime"), { recursive: true, filter: (file) => !isOthers(file) });
  const [use, start] = target === "claude" ? ["serve", "serve"] : ["adapt", "export default adapt"];
  const entry = [
    'import { fileURLToPath } from "node:url";',
    `import { ${use} } from "./runtime/${target}.js";`,
    "",
    `const exported = ${JSON.stringify(exported, null, 2)};`,
    "",
    `${start}({ ...exported, dir: fileURLToPath(new URL("./", import.meta.url)) + exported.dir });`,
  ];
  writeText(join(out, "index.js"), `${entry.join("\n")}\n`);
  const forPi = target === "pi" && { keywords: ["pi-package"], pi: { extensions: ["./index.js"] } };
  writeJson(join(out, "package.json"), {
    ...about,
    type: "module",
    main: "./index.js",
    ...forPi,
    [MARK]: `pi-host ${VERSION}`,
  });
  if (target !== "claude") return;

  const { name, version, description, license } = about;
  const mod = readFileSync(join(assets, "export/hooks/mod.js"), "utf8");
  writeText(join(out, "hooks/mod.js"), `const EXPORTED = ${JSON.stringify(exported)};\n${mod}`);
  writeJson(join(out, "hooks/hooks.json"), { modules: ["./mod.js"] });
  writeJson(join(out, ".claude-plugin/plugin.json"), { name, version, description, license });
  // With this the folder can be installed, and so can a repository that holds it.
  writeJson(join(out, ".claude-plugin/marketplace.json"), { name, owner: { name }, plugins: [{ name, source: "./" }] });
}

/** Replaces what an export writes, and leaves the rest, such as `.git`. */
function moveInto(draft: string, path: string): void {
  mkdirSync(path, { recursive: true });
  const written = ["runtime", "assets", "extension", "hooks", ".claude-plugin", "index.js"];
  if (MARK in readPackage(path)) for (const name of written) rmSync(join(path, name), { recursive: true, force: true });
  for (const name of readdirSync(draft)) renameSync(join(draft, name), join(path, name));
}

/** Writes the folder that runs an extension in another agent. It throws, and writes nothing, when a restriction would be lost. */
export async function exportExtension(request: ExportRequest): Promise<ExportResult> {
  const { target, assets } = request;
  const candidate = { ...request.candidate, entries: request.candidate.entries.map((entry) => realpathSync(entry)) };
  const { manifest } = candidate;
  const path = canonicalPath(resolve(request.out));
  checkDestination(path, candidate.path);
  if (candidate.entries.length === 0) throw new Error(`${candidate.name} has no code to export`);

  const files = await readCode(candidate.entries);
  const code = files
    .map((file) => file.module ?? (/\.c?js$/.test(file.path) ? readFileSync(file.path, "utf8") : ""))
    .join("\n");
  const { lost, lacking, differences, ...guards } = fitOf(TARGETS[target], { ...request, code });
  if (lost.length > 0) {
    const names = lost.map((name) => (Object.hasOwn(HOOKS, name) ? `its handler of ${name}` : name)).join(", ");
    throw new Error(`${candidate.name} is not exported, because ${TARGETS[target].title} would not honour ${names}.`);
  }
  if (manifest?.skills.length) lacking.push("the manifest's skills");
  if (manifest?.prompts.length) lacking.push("the manifest's prompts");

  mkdirSync(dirname(path), { recursive: true });
  const draft = mkdtempSync(join(dirname(path), ".pi-host-export-"));
  try {
    const { dir, entries, borrowsZod } = writeExtension(candidate, files, { out: draft, destination: path });
    const { permissions, settings, required = false } = manifest ?? {};
    const guardsCalls = guards.guardsCalls || required;
    const exported = { name: candidate.name, dir, entries, permissions, settings, ...guards, guardsCalls };
    const name =
      candidate.name
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "") || "extension";
    const { version = "0.0.0", description, license } = manifest ? readPackage(candidate.path) : ({} as Json);
    writeAdapter(draft, request, exported, { name, version, description, license });

    const isNeeded = (file: string): boolean =>
      permissions ? file.startsWith("sandbox-") : borrowsZod && file === "sandbox-zod.js";
    for (const file of readdirSync(assets).filter(isNeeded)) cpSync(join(assets, file), join(draft, "assets", file));
    for (const entry of permissions ? [] : entries) {
      await importEntry(join(draft, dir, entry)).catch((error: unknown) => {
        throw new Error(
          `${candidate.name} does not load as a plain ES module: ${errorMessage(error).replaceAll(draft, path)}`,
        );
      });
    }
    moveInto(draft, path);
    return { name, path, lacking, differences };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
