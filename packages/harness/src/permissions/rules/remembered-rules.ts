import { join } from "node:path";
import { foldersUpToProject } from "@pi-host/support/project";
import * as z from "zod";
import { checkConfig, readJsonFile } from "../../config/json-file.ts";
import { updatePrivateFile } from "../../config/private-file.ts";
import { parseRule } from "./rule.ts";

const schema = z.looseObject({
  version: z.literal(1, "this pi-host reads version 1; a higher one needs an upgrade"),
  projects: z.record(z.string(), z.strictObject({ allow: z.array(z.string()) })),
});

type Content = z.infer<typeof schema>;

/**
 * The rules that the user's "always" answers have kept, in `permissions.json` of the home folder. They are filed by
 * folder, and a session has those of its own folder and of each one up to the top of its project.
 */
export class RememberedRules {
  readonly path: string;
  readonly #cwd: string;
  readonly #folders: readonly string[];

  /** `cwd` has its links resolved. */
  constructor(home: string, cwd: string) {
    this.path = join(home, "permissions.json");
    this.#cwd = cwd;
    this.#folders = foldersUpToProject(cwd);
  }

  /** Read each time, so that an answer or a removal in another window holds here at once. */
  read(): { folder: string; allow: string[] }[] {
    const { projects } = this.#readFile();
    return this.#folders.map((folder) => ({ folder, allow: projects[folder]?.allow ?? [] }));
  }

  add(rules: readonly string[]): Promise<void> {
    return this.#change(({ projects }) => {
      for (const rule of rules) {
        // A rule's path starts at the folder under which it is filed.
        const folder = parseRule(rule).path ? this.#cwd : (this.#folders.at(-1) ?? this.#cwd);
        projects[folder] = { allow: [...new Set([...(projects[folder]?.allow ?? []), rule])] };
      }
    });
  }

  remove(rule: string): Promise<void> {
    return this.#change(({ projects }) => {
      for (const folder of this.#folders) {
        const allow = projects[folder]?.allow.filter((each) => each !== rule) ?? [];
        if (allow.length > 0) projects[folder] = { allow };
        else delete projects[folder];
      }
    });
  }

  #readFile(): Content {
    return checkConfig(schema, readJsonFile(this.path) ?? { version: 1, projects: {} }, this.path);
  }

  #change(change: (content: Content) => void): Promise<void> {
    return updatePrivateFile(this.path, async () => {
      const content = this.#readFile();
      change(content);
      return content;
    });
  }
}
