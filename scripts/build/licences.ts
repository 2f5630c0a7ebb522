import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

interface PackageJson {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third[-_]party)/i;

const readPackage = (folder: string): PackageJson => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The folder of the installed package that holds a bundled file. */
export function packageOf(file: string): string | undefined {
  return /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll("\\", "/"))?.[0];
}

function locate(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : locate(name, dirname(from));
}

/** Every package that a private package's own build may have put into its assets. */
export function packagesBehindAssets(workspacePackage: string): string[] {
  const root = resolve(workspacePackage);
  const folders = new Set([root]);
  for (const folder of folders) {
    const { dependencies, devDependencies } = readPackage(folder);
    for (const [name, range] of Object.entries({ ...dependencies, ...(folder === root && devDependencies) })) {
      const found = name.startsWith("@types/") || range.startsWith("workspace:") ? undefined : locate(name, folder);
      if (found) folders.add(found);
    }
  }
  return [...folders].slice(1);
}

export function licenceText(packageFolders: Iterable<string>): string {
  const sections = [...packageFolders].map((folder) => {
    const { name, version, license = "see below" } = readPackage(folder);
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && NOTICE_FILE.test(file.name),
    );
    const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
    return `== ${name} ${version} (${license})\n\n${texts.join("\n\n") || "The package ships no licence file."}\n`;
  });
  return ["This package bundles code of the following packages.\n", ...[...new Set(sections)].sort()].join("\n");
}
