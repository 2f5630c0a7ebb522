export const HELP: string = `pi-host: a coding agent for ACP editors and terminals, and the host of its extensions

Usage
  pi-host [OPTIONS]                Talk to the agent in this terminal
  pi-host acp [OPTIONS]            Serve an editor on stdin and stdout
  pi-host run [OPTIONS] PROMPT     Answer one prompt; "-" or no PROMPT reads stdin
  pi-host sessions                 List this folder's sessions; --all, --limit N, --json
  pi-host models [WORDS]           List the models that have credentials; --all, --json
  pi-host doctor                   Check the setup; --ask-model, --mcp FILE, --timeout SECONDS, --json
  pi-host login [PROVIDER]         Sign in; --api-key or --oauth picks the method
  pi-host logout [PROVIDER]        Forget one stored credential, or all
  pi-host ext init | check | list | install | link | disable | enable | remove | approve | permissions
  pi-host api serve | search | prompt | config
  pi-host --version | --help

Options of a conversation, acp and run
  --model PROVIDER/ID              offline/scripted needs no key, and is not a language model
  -e, --extension PATH             Load this file or package folder too; may be repeated
  --no-extensions                  Load only the built-in extensions and those of -e
  --trust-project                  Use the project's extensions, skills and servers without asking
  --remove-tools PATTERNS          Remove tools by name, such as "bash,mcp__github__*"
  --allow, --ask, --deny RULE      Add a permission rule, such as "Bash(npm test *)"; may be repeated
  --trace FILE                     Append every call of a hook's handler, as a line of JSON
  --flag NAME[=VALUE]              Set a flag that an extension registered; may be repeated

Options of a conversation and acp
  --watch                          Reload the extensions when one of -e or a linked one is saved

Options of a conversation and run
  --mcp FILE                       Pass the MCP servers of this file; may be repeated
  --mode MODE                      ask, accept-edits, read-only, allow-all, plan, or an extension's
  -y, --yes                        Allow the calls that only the mode would ask about
  -c, --continue                   Continue this folder's latest session
  --session ID                     Continue this session
  --thinking LEVEL                 off, minimal, low, medium, high, xhigh or max
  --max-turns N                    Stop after N turns, those of subagents included
  --max-cost DOLLARS               Stop once the prompt has cost this much
  --append-system-prompt TEXT      Add this to the system prompt; may be repeated
  -r, --resume                     Pick a session to continue; not with run
  --json                           With run: print every event as a line of JSON
`;
