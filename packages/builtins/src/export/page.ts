import type { SessionReader } from "@pi-host/core";
import { totalsOf } from "../commands/session-totals.ts";
import { counted } from "../support/text.ts";
import { Html, html } from "./html.ts";
import { STYLE } from "./style.ts";
import { renderTranscript, timeOf } from "./transcript.ts";

const OPENING =
  '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta name="generator" content="pi-host';
const FORMAT_VERSION = "1";
/** A second line of defence: the page can neither run a script nor load anything. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function isExportedPage(text: string): boolean {
  return text.startsWith(OPENING);
}

/** The whole session as one page that needs no other file. */
export function renderPage(session: SessionReader): string {
  const { id, cwd, timestamp } = session.getHeader();
  const entries = session.getEntries();
  const { prompts, toolCalls, cost } = totalsOf(entries);
  const title = session.getSessionName() ?? `Session ${id}`;
  const facts = [cwd, timeOf(timestamp), counted(prompts, "prompt"), counted(toolCalls, "tool call")];
  if (cost > 0) facts.push(`$${cost.toFixed(4)}`);

  return html`${new Html(OPENING)} export ${FORMAT_VERSION}">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${facts.join(" · ")}</p></header>
<main>
${renderTranscript(entries)}
</main>
</body>
</html>
`.markup;
}
