import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A home, a project and a temporary folder that no agent has seen, so every cache in it starts cold. */
export class Scratch implements Disposable {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-bench-")));
  readonly home: string = this.folder("home");
  readonly project: string = this.folder("project");
  /** Nothing else is inherited: no key, no proxy and no setting of the user's. */
  readonly env: Readonly<Record<string, string>> = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: this.home,
    TMPDIR: this.folder("tmp"),
  };

  folder(path: string): string {
    mkdirSync(join(this.root, path), { recursive: true });
    return join(this.root, path);
  }

  /** Writes text, or an object as JSON. */
  write(path: string, content: string | object): string {
    this.folder(dirname(path));
    writeFileSync(join(this.root, path), typeof content === "string" ? content : JSON.stringify(content));
    return join(this.root, path);
  }

  [Symbol.dispose](): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
