import type { Scratch } from "../scratch.ts";

/** Answers a permission request with the option of this kind, such as `allow_once`, or of this name. */
export function choose(wanted: string) {
  return ({ options }) => {
    const option = options.find(({ kind, name }) => kind === wanted || name === wanted);
    return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
  };
}

/** The editor's side of `fs/*`, on real files. */
export class Editor {
  /** Open files by absolute path. A read prefers the buffer; a write changes the buffer, if open, and the disk. */
  readonly buffers = new Map<string, string>();
  readonly #scratch: Scratch;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  handlers() {
    return {
      "fs/read_text_file": ({ path }) => {
        if (this.buffers.has(path)) return { content: this.buffers.get(path) };
        if (!this.#scratch.exists(path)) throw Object.assign(new Error("Resource not found"), { code: -32002 });
        return { content: this.#scratch.read(path) };
      },
      "fs/write_text_file": ({ path, content }) => {
        if (this.buffers.has(path)) this.buffers.set(path, content);
        this.#scratch.write(path, content);
        return {};
      },
    };
  }
}
