import { realpathSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../support/index.ts";

export const installed = (name: string) => realpathSync(join(REPOSITORY, "tests/node_modules", name));

export const PI = installed("@earendil-works/pi-coding-agent");

export const EXAMPLES = join(PI, "examples/extensions");

/** Keeps the real Pi's modules from looking for updates or catalogues. */
export const OFFLINE = { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" };

/** An extension whose `/probe` answers with what `pi.getExtensions` knows. */
export const PROBE = `export function activate(pi) {
  pi.registerCommand("probe", { handler: (_, ctx) => ctx.reply(JSON.stringify(pi.getExtensions().filter((e) => !e.builtin))) });
}`;

export const probe = async (session) => JSON.parse((await session.prompt("/probe")).text);
