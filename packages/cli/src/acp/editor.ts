import type { ClientCapabilities, InitializeRequest } from "@agentclientprotocol/sdk";

/** The editor at the other end: what it advertised, and what only its name tells. */
export interface Editor {
  readonly capabilities: ClientCapabilities;
  /** A message that comes between two prompts may never be shown. */
  readonly mayDropIdleMessages: boolean;
  /** It draws a question that comes between two prompts where the user types, and sends it with the next one. */
  readonly needsPromptForQuestions: boolean;
  /** In a replayed prompt, a block that is not text is an error, or is printed as the user's words. */
  readonly replaysOnlyText: boolean;
  /** It labels a question's options by their kinds, so the user cannot tell two of one kind apart. */
  readonly showsOnlyOptionKinds: boolean;
  /** It ignores `messageId`, and joins the user's chunks until something else comes between them. */
  readonly joinsPrompts: boolean;
  /** It draws a command's title whole and as code. Any other title is one line of Markdown, cut at the panel's edge. */
  readonly drawsCards: boolean;
  /** It prints an error's `data` as JSON, and of `auth_required` it shows no message. */
  readonly garblesErrors: boolean;
}

export function describeEditor({ clientCapabilities, clientInfo }: Partial<InitializeRequest> = {}): Editor {
  const capabilities = clientCapabilities ?? {};
  const name = clientInfo?.name ?? "";
  const isCodeCompanion = /^codecompanion/i.test(name);
  const isAgentShell = /^agent-shell/i.test(name);
  const isZed = /^zed\b/i.test(name);
  return {
    capabilities,
    // Never assumed of an unknown client, which may be a program that waits for a notice before it prompts.
    mayDropIdleMessages: (isCodeCompanion || isAgentShell) && !capabilities.session?.notices,
    needsPromptForQuestions: isAgentShell,
    replaysOnlyText: isCodeCompanion || isAgentShell,
    showsOnlyOptionKinds: isCodeCompanion,
    joinsPrompts: isCodeCompanion || isAgentShell || isZed,
    drawsCards: isZed,
    garblesErrors: isZed,
  };
}
