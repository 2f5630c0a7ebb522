import { type CommandContext, shellWord } from "../terminal.ts";

/** The prompt behind `write_extension` and `pi-host api prompt`. */
export function writeExtensionPrompt(goal: string, { commandPath }: CommandContext): string {
  const command = [process.execPath, commandPath].map(shellWord).join(" ");
  return `Write a pi-host extension. Look its API up with the tools of the pi-host-api MCP server, and do not guess it.

1. Read get_guide.
2. Find each member that you need with search_api, and read it with get_api before you use it.
3. Run \`pi-host ext init DIR\`, then write the extension in DIR/src/index.ts and its test beside the one there. With no
   shell, write the two files that the guide shows under "The package".
4. List the fewest permissions that it needs in package.json. get_api names each member's.
5. Run \`npm test\` and \`pi-host ext check\` in DIR, and mend what they report.
6. Call install_extension with the absolute path of DIR. If it waits for approval, tell the user what it asks for and
   why. The approval is theirs to give: do not give it yourself.

If pi-host is not on PATH, it is: ${command}

The extension should do this:
${goal.trim()}`;
}
