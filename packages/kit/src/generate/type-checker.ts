import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../assets.ts";
import { inRepository, pathFrom } from "./repository.ts";

const NOTICES = /^(LICENSE|ThirdPartyNotice|package\.json)/;

function filesOf(name: string, folder: string, isWanted: RegExp): [string, string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => pathFrom(folder, join(entry.parentPath, entry.name)))
    .filter((path) => NOTICES.test(path) || isWanted.test(path))
    .map((path) => [`${name}/${path}`, readFileSync(join(folder, path), "utf8")]);
}

/** The compiler and Node's declarations, as the files of a `node_modules`. */
export function prepareTypeChecker(): Files {
  const installed = (name: string): string => realpathSync(inRepository(`node_modules/${name}`));
  const nodeTypes = installed("@types/node");
  return Object.fromEntries([
    ...filesOf("typescript", installed("typescript"), /^lib\/(typescript\.js|lib\.(es|decorators).*\.d\.ts)$/),
    ...filesOf("@types/node", nodeTypes, /\.d\.ts$/),
    ...filesOf("undici-types", realpathSync(join(nodeTypes, "../../undici-types")), /\.d\.ts$/),
  ]);
}
