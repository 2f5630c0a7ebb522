import { Argument, InvalidArgumentError, Option } from "commander";
import { loadIndex } from "../assets.ts";
import { Reference } from "../reference/reference.ts";
import { type CommandContext, print, runProgram } from "../terminal.ts";
import { CLIENTS, type Connection, describeClientConfig } from "./client-config.ts";
import { DEFAULT_PORT, endpointUrl } from "./endpoint.ts";
import { writeExtensionPrompt } from "./prompt.ts";

interface Transport {
  readonly http?: boolean;
  readonly port?: number;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is 0 to 65535.");
  return Number(text);
}

const portOption = (): Option =>
  new Option("--port <number>", `the HTTP port, in place of ${DEFAULT_PORT}`)
    .argParser(parsePort)
    .implies({ http: true });

export function run(argv: string[], context: CommandContext): Promise<number> {
  return runProgram("api", argv, (program) => {
    program.description("The extension API, for coding agents and for you.");

    program
      .command("serve")
      .description("run the MCP server that documents the API and installs sandboxed extensions")
      .option("--http", `serve ${endpointUrl(DEFAULT_PORT)} and not stdio`)
      .addOption(portOption())
      .action(async ({ http, port = DEFAULT_PORT }: Transport) => {
        if (http) await (await import("./serve-http.ts")).serveHttp(port, context);
        else await (await import("./serve-stdio.ts")).serveOnStdio(context);
      });

    program
      .command("search")
      .description("find a member by its name, or by what you want to do")
      .argument("<words...>")
      // So that `rm -rf` can be among the words.
      .allowUnknownOption()
      .action((words: string[]) => print(new Reference(loadIndex()).search(words.join(" "))));

    program
      .command("prompt")
      .description("print a prompt that has a coding agent write an extension")
      .argument("[goal...]", "what the extension should do")
      .allowUnknownOption()
      .action((goal: string[]) => print(writeExtensionPrompt(goal.join(" "), context)));

    program
      .command("config")
      .description("print the configuration that connects an MCP client to the server")
      .addArgument(new Argument("[client]", "one client, in place of all").choices(Object.keys(CLIENTS)))
      .option("--http", "connect to a running `serve --http`")
      .addOption(portOption())
      .action(async (client: string | undefined, { http, port = DEFAULT_PORT }: Transport) =>
        print(describeClientConfig(client, await connectionFor(context, http ? port : undefined))),
      );
  });
}

async function connectionFor({ commandPath }: CommandContext, port: number | undefined): Promise<Connection> {
  const { resolveHome } = await import("@pi-host/harness/internal");
  if (port === undefined) {
    // Clients start a server with little of the user's environment, and installs must reach the same home folder.
    const env = process.env.PI_HOST_HOME ? { PI_HOST_HOME: resolveHome() } : undefined;
    return { command: process.execPath, args: [commandPath, "api", "serve"], env };
  }
  const { readToken } = await import("./token.ts");
  return { url: endpointUrl(port), headers: readToken() ? { Authorization: "Bearer YOUR_TOKEN" } : undefined };
}
