import { execFile } from "node:child_process";
import { promisify } from "node:util";

const LISTING_MS = 5_000;
/** A `+` after the mode. macOS shows `@` there instead when a file also has attributes, so its entries are listed. */
const MARK = /^(?:\S{10}\+| \d+: )/m;

/**
 * Whether one of these files has an access control list, or might. Node can neither read nor copy one, so this starts
 * `ls`: ask about many files at once.
 */
export async function mayHaveAcl(paths: readonly string[]): Promise<boolean> {
  if (process.platform === "win32") return true;
  const flags = process.platform === "darwin" ? "-lnde" : "-lnd";
  try {
    const { stdout } = await promisify(execFile)("/bin/ls", [flags, "--", ...paths], { env: {}, timeout: LISTING_MS });
    return MARK.test(stdout);
  } catch {
    return true;
  }
}
