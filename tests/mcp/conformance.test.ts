import { execFile } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { createScratch, REPOSITORY, Scratch } from "../support/index.ts";
import { browser, openHost, remote } from "./support/host.ts";

const RUNNER = join(REPOSITORY, "tests/node_modules/@modelcontextprotocol/conformance/dist/index.js");
const TIMEOUT_MS = 150_000;

/** The checks that pass in each required scenario. A client that does nothing passes some scenarios with none. */
const PASSED_CHECKS = JSON.parse(readFileSync(join(import.meta.dirname, "fixtures/conformance-checks.json"), "utf8"));

/** Does what a user and a model would: signs in when told to, then uses every tool and prompt. */
async function play({ scenario, context, url }) {
  const oauth = {
    clientId: context.client_id,
    clientSecret: context.client_secret,
    clientMetadataUrl:
      scenario === "auth/basic-cimd" ? "https://conformance-test.local/client-metadata.json" : undefined,
    ...(scenario.startsWith("auth/client-credentials") && {
      grant: "client_credentials",
      privateKey: context.private_key_pem,
      signingAlgorithm: context.signing_algorithm,
    }),
  };
  const scratch = new Scratch();
  try {
    const host = await openHost(scratch, {
      servers: [remote("s", url, { options: { oauth } })],
      settings: { limits: { barrierMs: TIMEOUT_MS, probeMs: TIMEOUT_MS } },
      bridge: { dialogs: { ...browser, confirm: async () => true, form: acceptRequired } },
    });
    await host.nextTurn();
    for (let logins = 0; logins < 2 && (await host.mcp()).includes("needs sign-in"); logins++) {
      await host.mcp("login s").catch((error) => {
        if (!error.message.includes("Run /mcp login")) throw error;
      });
    }
    const status = await host.mcp();
    if (!status.includes(": connected")) throw new Error(status);

    const planned = context.toolCalls?.map((call) => [`mcp__s__${call.name}`, call.arguments]);
    for (const [name, input] of planned ?? (await host.tools()).map((tool) => [tool.name, sample(tool.parameters)])) {
      const { isError, text } = await host.callTool(name, input);
      if (isError) throw new Error(text);
    }
    for (const { name } of host.host.commands.filter(({ name }) => name !== "mcp")) await host.runCommand(name);
  } finally {
    await scratch.dispose();
  }
}

function sample({ properties, required = [] }) {
  const values = { string: "file:///sample", number: 2, integer: 2, boolean: true };
  return Object.fromEntries(required.map((name) => [name, values[properties[name].type] ?? {}]));
}

const acceptRequired = async ({ schema }) => ({ action: "accept", content: sample(schema) });

async function runSuite(revision: string) {
  const scratch = createScratch();
  const relay = createServer(async (request, response) => {
    await play(await json(request)).catch((error) => response.writeHead(500).write(error.stack));
    response.end();
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => relay.close());

  const options = ["--requirements", revision, "--timeout", String(TIMEOUT_MS), "--output-dir", scratch.project];
  await promisify(execFile)(
    process.execPath,
    ["--import", "./loopback-only.mjs", RUNNER, "client", "--command", "node conformance-relay.mjs", ...options],
    {
      cwd: join(import.meta.dirname, "fixtures"),
      env: { ...scratch.env, RELAY_URL: `http://127.0.0.1:${relay.address().port}` },
      maxBuffer: 2 ** 26,
    },
  ).catch((error) => Promise.reject(new Error(`${error.stdout.slice(-6000)}${error.stderr.slice(-2000)}`)));

  return Object.fromEntries(
    globSync("**/checks.json", { cwd: scratch.project }).map((file) => [
      dirname(file).replace(/-\d{4}-\d\d-\d\dT.*/, ""),
      JSON.parse(readFileSync(scratch.path(file), "utf8")),
    ]),
  );
}

it.each([
  ["2025-11-25", 18],
  ["2026-07-28", 32],
])("passes the official conformance suite for %s", { timeout: 2 * TIMEOUT_MS }, async (revision, scenarios) => {
  const checks = await runSuite(revision);
  const required = Object.keys(PASSED_CHECKS[revision]);
  const having = (scenario, ...statuses) => checks[scenario].filter(({ status }) => statuses.includes(status));

  expect(required).toHaveLength(scenarios);
  expect(required.flatMap((scenario) => having(scenario, "FAILURE", "WARNING"))).toEqual([]);
  // By name, since some checks are repeated for every request.
  const distinct = (scenario) => new Set(having(scenario, "SUCCESS").map(({ name }) => name)).size;
  const passed = required.map((scenario) => [scenario, distinct(scenario)]);
  expect(Object.fromEntries(passed)).toEqual(PASSED_CHECKS[revision]);
  for (const optional of ["auth/client-credentials-basic", "auth/client-credentials-jwt"]) {
    expect(having(optional, "FAILURE")).toEqual([]);
    expect(having(optional, "SUCCESS").map(({ id }) => id)).toContain("valid-bearer-token");
  }
});
