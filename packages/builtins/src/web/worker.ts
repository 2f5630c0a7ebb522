import { parentPort, workerData } from "node:worker_threads";
import { htmlToMarkdown } from "@mdream/js";

const MAIN = ["main", '[role="main"]'];
const AROUND_THE_CONTENT = ["head", "nav", "footer", "button", "svg", '[role="navigation"]', ".headerlink"];
/** Markdown has no form for these, and they would stay HTML. Reference pages are mostly lists of definitions. */
const AS_PARAGRAPHS = { dl: "div", dt: "p", dd: "div", details: "div", summary: "p" };

const { html, url } = workerData as { html: string; url: string };

function convert(include?: string[]): string {
  const plugins = { filter: { include, exclude: AROUND_THE_CONTENT }, tagOverrides: AS_PARAGRAPHS };
  return htmlToMarkdown(html, { origin: url, clean: true, plugins }).trim();
}

// Text outside every element passes any filter, and would be taken for the whole content of a page with no `main`.
const hasMain = /<main[\s>]|\srole=["']?main\b/i.test(html);
parentPort?.postMessage((hasMain && convert(MAIN)) || convert());
