import { join } from "node:path";
import { version } from "../package.json";

/** Where this command is installed. Every file of the bundle sits directly in `dist/`. */
export const INSTALLATION: Readonly<{ commandPath: string; hostPackageDir: string; version: string }> = {
  commandPath: join(import.meta.dirname, "pi-host.js"),
  hostPackageDir: join(import.meta.dirname, ".."),
  version,
};
