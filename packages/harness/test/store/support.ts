import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { onTestFinished } from "vitest";
import { ExtensionStore } from "../../src/store/index.ts";

export const AGENT = { sandboxedOnly: true };
export const USER = { approve: true };

/** A package's files. `pi` is merged into its manifest, and the rest into its package.json. */
export function packageFiles({ pi, code = "export function activate() {}", ...fields } = {}) {
  const manifest = {
    name: "notes",
    version: "1.0.0",
    ...fields,
    pi: { extensions: ["./index.ts"], permissions: [], ...pi },
  };
  return { "package.json": JSON.stringify(manifest), "index.ts": code };
}

/** A gzipped tarball with these files under `package/`, followed by entries with exactly these headers. */
export function tarball(files, extra = []) {
  const entries = [...Object.entries(files).map(([path, text]) => ({ path: `package/${path}`, text })), ...extra];
  const blocks = entries.flatMap(({ text = "", ...fields }) => {
    const body = Buffer.from(text);
    const header = new Header({ type: "File", mode: 0o644, size: body.length, mtime: new Date(0), ...fields });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export function setUp(limits) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-store-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "home");
  let made = 0;
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    return join(root, path);
  };
  const folder = (options, more) => {
    const name = `source-${++made}`;
    for (const [path, text] of Object.entries({ ...packageFiles(options), ...more })) write(join(name, path), text);
    return join(root, name);
  };
  return { root, home, write, folder, store: new ExtensionStore(home, limits) };
}
