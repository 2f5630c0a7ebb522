import { execFile } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { COMMAND, type Scratch, spawnCommand } from "../../support/index.ts";
import { killProcessesWith } from "../../support/processes.ts";
import { Recording } from "../../support/waiting.ts";

/** Where `scripts/check-zed` has put Zed, and where it keeps the screenshots. */
const FETCHED = process.env.ZED_CHECK;
/** Small, because every frame is drawn by the processor. */
const SCREEN = "900x760x24";
/** Where a question's buttons are on that screen, while no bar of edits or tasks is shown. */
const LAST_OPTION_Y = 545;
const OPTION_HEIGHT = 24;
/** Zed tells nobody when it has drawn. */
const DRAWING_MS = 1_000;

const SETTINGS = {
  telemetry: { diagnostics: false, metrics: false },
  auto_update: false,
  auto_install_extensions: { html: false },
  enable_language_server: false,
  prettier: { allowed: false },
  session: { trust_all_worktrees: true },
  cursor_blink: false,
  theme: "One Light",
  agent: { default_width: 560 },
  title_bar: { show_onboarding_banner: false, show_sign_in: false },
  project_panel: { starts_open: false },
};

/** A real Zed on a display of its own, with the built command as an agent. F6 starts a thread. */
export class Zed {
  /** What Zed and its agents have said to each other. Each frame has `from`: `zed` or `agent`. */
  readonly frames = new Recording();
  readonly #scratch: Scratch;
  #display = "";
  #answered = 0;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  async start(settings = {}) {
    const scratch = this.#scratch;
    const agent_servers = { "pi-host": { type: "custom", command: process.execPath, args: [COMMAND, "acp"] } };
    const f6 = ["agent::NewExternalAgentThread", { agent: { custom: { name: "pi-host" } } }];
    scratch.write(join(scratch.userHome, ".config/zed/settings.json"), { ...SETTINGS, agent_servers, ...settings });
    scratch.write(join(scratch.userHome, ".config/zed/keymap.json"), [{ bindings: { f6 } }]);

    const x = this.#spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", SCREEN]);
    await x.stdout.waitFor("\n");
    this.#display = `:${x.stdout.text().trim()}`;
    this.#spawn("openbox", []);

    const runtime = join(scratch.root, "run");
    mkdirSync(runtime, { mode: 0o700 });
    const zed = this.#spawn(join(FETCHED, "env/lib/zed/zed-editor"), [scratch.project], {
      XDG_RUNTIME_DIR: runtime,
      SHELL: "/bin/bash",
      XKB_CONFIG_ROOT: "/usr/share/X11/xkb",
      VK_ICD_FILENAMES: join(FETCHED, "env/share/vulkan/icd.d/lvp_icd.x86_64.json"),
      LP_NUM_THREADS: "1",
      ZED_ALLOW_EMULATED_GPU: "1",
      ZED_ALLOW_ROOT: "true",
      ZED_LOG: "info,agent_client_protocol=trace",
    });
    this.#readFrames(zed.child.stdout);
    this.#readFrames(zed.child.stderr);
    await this.#run("xdotool", "search", "--sync", "--onlyvisible", "--class", "zed");
    await setTimeout(3 * DRAWING_MS);
    await this.press("F11");
    return this;
  }

  /** The first frame, from now on, that passes `test`. */
  next(test: (frame) => unknown) {
    const found = this.frames.find(test, this.frames.items.length);
    found.catch(() => {});
    return found;
  }

  /** Opens a thread with these keys, and waits until it takes prompts. */
  async open(...keys: string[]) {
    const ready = this.next(({ params }) => params?.update?.sessionUpdate === "available_commands_update");
    for (const key of keys) await this.press(key);
    await ready;
  }

  /** Types a prompt and sends it. `ended` resolves to the response. */
  async send(text: string) {
    await this.click(600, 660);
    await this.type(text);
    const sent = this.next(({ method }) => method === "session/prompt");
    await this.press("Return");
    const request = await sent;
    const isResponse = ({ from, id, method }) => from === "agent" && !method && id === request.id;
    const ended = this.frames.find(isResponse, this.frames.items.indexOf(request));
    ended.catch(() => {});
    return { ended };
  }

  async prompt(text: string) {
    return (await this.send(text)).ended;
  }

  /** Clicks an option of the newest question, once that has come. Fails if Zed reports another. */
  async answer(name: string, screenshot?: string) {
    const question = await this.frames.find(({ method }) => method === "session/request_permission", this.#answered);
    this.#answered = this.frames.items.indexOf(question) + 1;
    const { options } = question.params;
    const index = options.findIndex((option) => option.name === name);
    if (index === -1) throw new Error(`No option "${name}" among ${JSON.stringify(options)}`);
    await (screenshot ? this.screenshot(screenshot) : setTimeout(DRAWING_MS));
    const answered = this.next(({ from, result }) => from === "zed" && result?.outcome);
    await this.click(420, LAST_OPTION_Y - OPTION_HEIGHT * (options.length - 1 - index));
    const { optionId } = (await answered).result.outcome;
    if (optionId !== options[index].optionId) throw new Error(`The click chose ${optionId}, not "${name}"`);
    return question.params.toolCall;
  }

  async press(key: string) {
    await setTimeout(DRAWING_MS);
    await this.#run("xdotool", "key", key);
  }

  type(text: string) {
    return this.#run("xdotool", "type", "--delay", 2, "--", text);
  }

  async click(x: number, y: number) {
    await this.#run("xdotool", "mousemove", x, y, "sleep", 0.3, "click", 1);
  }

  async screenshot(name: string) {
    await setTimeout(DRAWING_MS);
    await this.#run("import", "-window", "root", join(FETCHED, "screens", `${name}.png`));
  }

  #readFrames(log: Readable) {
    createInterface({ input: log }).on("line", (line) => {
      const [, direction, json] = / (send|recv): (\{"jsonrpc".*)$/.exec(line) ?? [];
      if (json) this.frames.add({ from: direction === "send" ? "zed" : "agent", ...JSON.parse(json) });
    });
  }

  #spawn(program: string, args: string[], env = {}) {
    const started = spawnCommand(this.#scratch, args, { command: [program], env: { DISPLAY: this.#display, ...env } });
    this.#scratch.defer(() => started.child.kill() && started.exited.then(() => killProcessesWith(started.marker)));
    return started;
  }

  async #run(program: string, ...args: (string | number)[]) {
    const env = { ...this.#scratch.env, DISPLAY: this.#display };
    return (await promisify(execFile)(program, args.map(String), { env, timeout: 90_000 })).stdout;
  }
}
