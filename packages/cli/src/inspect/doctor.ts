import { join } from "node:path";
import { type ExtensionAPI, untilAborted } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import { HarnessError } from "@pi-host/harness";
import { Inspection } from "@pi-host/harness/internal/inspection";
import { count } from "@pi-host/support/text";
import { LOADING_OPTIONS, parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT } from "../exit-codes.ts";
import { INSTALLATION } from "../installation.ts";
import { LIMITS } from "../limits.ts";
import { readCount } from "../numbers.ts";
import { readServers } from "../run/request.ts";
import { jsonDocument } from "../terminal/table.ts";
import { inert } from "../terminal/text.ts";
import {
  askPiConfine,
  askPiMcp,
  checkExtensions,
  checkFiles,
  checkModel,
  checkRules,
  checkSearch,
  checkShell,
  type Finding,
  failure,
  otherNotices,
  overdue,
  withoutPiMcp,
} from "./checks.ts";
import { inspect, inTime } from "./inspect.ts";

const OPTIONS = {
  ...LOADING_OPTIONS,
  mcp: { type: "string", multiple: true },
  "ask-model": { type: "boolean" },
  timeout: { type: "string" },
  json: { type: "boolean" },
} as const;

const HEADINGS = {
  settings: "Settings",
  session: "Session",
  model: "Model",
  shell: "Shell",
  confine: "Confinement",
  search: "Search",
  extensions: "Extensions",
  servers: "MCP servers",
  notices: "Notices",
} as const;

type Check = keyof typeof HEADINGS;

/** Collects the findings without secrets. As text, it prints each check as it ends, so that a stall shows its place. */
class Report {
  readonly findings: (Finding & { check: Check })[] = [];
  readonly #redact: (text: string) => string;
  readonly #print: (text: string) => void;

  constructor(redact: (text: string) => string, print: (text: string) => void) {
    this.#redact = redact;
    this.#print = print;
  }

  add(check: Check, findings: readonly Finding[]): void {
    if (findings.length > 0) this.#print(`\n${HEADINGS[check]}`);
    for (const { status, ...given } of findings) {
      const [message, advice] = [this.#redact(given.message), given.advice && this.#redact(given.advice)];
      this.findings.push({ check, status, message, advice });
      const lines = [message, ...(advice ? [`→ ${advice}`] : [])].join("\n");
      this.#print(
        `  ${(status === "failed" ? "FAILED" : status).padEnd(9)}${lines.replaceAll("\n", `\n${" ".repeat(11)}`)}`,
      );
    }
  }

  count(wanted: Finding["status"]): number {
    return this.findings.filter(({ status }) => status === wanted).length;
  }
}

/** `pi-host doctor`: opens a session in the current folder as an editor would, and says what stands in its way. */
export function doctor(args: string[]): Promise<number> {
  const { values } = parseArguments(args, OPTIONS, 0);
  const waitMs = (readCount("timeout", values.timeout, 3_600) ?? LIMITS.checkSeconds) * 1000;
  const given = values.mcp?.flatMap(readServers) ?? [];
  const clientServers = given.filter((server) => !("reason" in server));
  const unusable = given.flatMap((server) =>
    "reason" in server ? failure(`${server.name} cannot be used: ${server.reason}`, "Check its entry for --mcp.") : [],
  );
  let pi: ExtensionAPI | undefined;
  const activate = (api: ExtensionAPI): void => {
    pi = api;
  };
  const probe: ExtensionSource = { name: "builtin-doctor", source: "built-in", builtin: true, activate };
  const environment = createEnvironment(values, { extensions: [probe] });
  const { home, scope } = environment;

  async function checkSession(inspection: Inspection, report: Report, stop: AbortSignal): Promise<void> {
    const bounded = (check: (signal: AbortSignal) => Promise<Finding[]>) => inTime(waitMs, stop, check).catch(overdue);
    const late = await bounded(() => inspection.start().then(() => [])).catch((error: unknown) => {
      stop.throwIfAborted();
      return [failure(error)];
    });
    report.add("session", [...late, ...checkRules(inspection)]);
    const servers = askPiMcp(pi, waitMs);
    report.add("model", await bounded((signal) => checkModel(inspection, values["ask-model"] === true, signal)));
    report.add("shell", await bounded((signal) => checkShell(inspection, home, signal)));
    report.add("confine", await bounded(() => askPiConfine(pi)));
    report.add("search", await bounded((signal) => checkSearch(home, signal)));
    report.add("extensions", checkExtensions(inspection.extensions, home));
    const none: Finding = { status: "ok", message: "There are none. Those of an editor are checked with --mcp FILE." };
    const found = servers ? await untilAborted(servers, stop) : withoutPiMcp(home, { hasStarted: late.length === 0 });
    report.add("servers", found.length + unusable.length > 0 ? [...found, ...unusable] : [none]);
    const notices = inspection.notices.filter(({ extension }) => !servers || extension !== "pi-mcp");
    report.add("notices", otherNotices(notices, report.findings));
  }

  function open(report: Report): Inspection | undefined {
    try {
      return new Inspection(environment, { clientServers });
    } catch (error) {
      const isSaid = report.findings.some(({ message }) => message.includes(failure(error).message));
      const skipped: Finding = { status: "skipped", message: "No session opens, so nothing else was checked." };
      const isInFile = error instanceof HarnessError && error.code === "invalid_config";
      const advice = isInFile ? "Mend it, then run this again." : `Check ${home}, or set PI_HOST_HOME.`;
      report.add("session", isSaid ? [skipped] : [failure(error, advice), skipped]);
    }
  }

  return inspect(environment, waitMs, async (stdout, stop) => {
    const print = (text: string): void => void (values.json || stdout.write(`${inert(text)}\n`));
    const report = new Report((text) => scope.redact(text), print);
    const about = { piHost: INSTALLATION.version, node: process.versions.node, platform: process.platform };
    print(`pi-host ${about.piHost}, Node ${about.node}, ${about.platform}`);
    report.add("settings", await checkFiles(environment));
    const inspection = open(report);
    if (inspection) await checkSession(inspection, report, stop).finally(() => inspection.close());

    const [failed, warnings] = [report.count("failed"), report.count("warning")];
    const log = join(home, "logs", "pi-host.log");
    if (values.json) stdout.write(jsonDocument({ ok: failed === 0, ...about, log, findings: report.findings }));
    print(`\n${count(failed, "failure")}, ${count(warnings, "warning")}.${failed > 0 ? ` The log is ${log}` : ""}`);
    return failed > 0 ? EXIT.failed : EXIT.ok;
  });
}
