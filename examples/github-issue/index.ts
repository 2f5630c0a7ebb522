import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

const issueSchema = z.object({ title: z.string(), state: z.string(), body: z.string().nullable() });

const urlOf = (repository: string, number: number): string =>
  `https://api.github.com/repos/${repository}/issues/${number}`;

export function activate(pi: ExtensionAPI): void {
  const token = pi.redact(pi.env("GITHUB_TOKEN"));

  pi.registerTool({
    name: "github_issue",
    description: "Reads the title, state and text of a GitHub issue or pull request.",
    parameters: z.object({
      repository: z.string().regex(/^[\w-]+\/(?!\.+$)[\w.-]+$/, "Write it as owner/name"),
      number: z.int().positive(),
    }),
    annotations: { readOnlyHint: true },
    effects: ({ repository, number }) => ({ fetches: [urlOf(repository, number)] }),
    card: ({ repository, number }) => ({ kind: "fetch", title: `Read ${repository}#${number}` }),
    async execute(_toolCallId, { repository, number }, signal) {
      const response = await pi.fetch(urlOf(repository, number), {
        headers: token ? { authorization: `Bearer ${token}` } : {},
        signal,
      });
      if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${repository}#${number}`);
      const { title, state, body } = issueSchema.parse(await response.json());
      return { content: [{ type: "text", text: `# ${title} (${state})\n\n${body ?? ""}` }] };
    },
  });
}
