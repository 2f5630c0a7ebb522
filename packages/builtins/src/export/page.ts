import type { SessionManager } from "@pi-host/core";
import { totalsOf } from "../support/session-totals.ts";
import { counted } from "../support/text.ts";
import { Html, html } from "./html.ts";
import { withoutSecrets } from "./secrets.ts";
import { STYLE } from "./style.ts";
import { renderEntry, timeOf } from "./transcript.ts";

const OPENING =
  '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta name="generator" content="pi-host';
const FORMAT_VERSION = "1";
/** A second line of defence: the page can neither run a script nor load anything. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function isExportedPage(text: string): boolean {
  return text.startsWith(OPENING);
}

/** The conversation as one page that needs no other file. It comes in pieces, since it may be too long for a string. */
export function* renderPage(session: SessionManager, isGuarded: (path: string) => boolean): Generator<string> {
  const { id, cwd, timestamp } = session.getHeader();
  const entries = withoutSecrets(session.getBranch(), isGuarded);
  const { prompts, toolCalls, cost } = totalsOf(entries);
  const title = session.getSessionName() ?? `Session ${id}`;
  const facts = [cwd, timeOf(timestamp), counted(prompts, "prompt"), counted(toolCalls, "tool call")];
  if (cost > 0) facts.push(`$${cost.toFixed(4)}`);

  yield html`${new Html(OPENING)} export ${FORMAT_VERSION}">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${facts.join(" · ")}</p></header>
<main>
`.markup;
  for (const index of entries.keys()) yield html`${renderEntry(entries, index)}`.markup;
  yield "\n</main>\n</body>\n</html>\n";
}
