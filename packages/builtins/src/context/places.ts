import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI, Resources } from "@pi-host/core";
import { foldersUpToProject } from "@pi-host/support/project";
import { resolvePath, userHome } from "../files/paths.ts";

/** The user's own folders: ours, then Pi's, which is only ever read. */
export function userFolders(pi: ExtensionAPI): string[] {
  return [pi.home, resolvePath(pi, pi.env("PI_CODING_AGENT_DIR") || "~/.pi/agent")];
}

/** Where the user keeps skills and templates. Of two with one name, the one from the earlier path counts. */
export function userResources(pi: ExtensionAPI): Resources {
  const folders = userFolders(pi);
  return {
    promptPaths: folders.map((folder) => join(folder, "prompts")),
    skillPaths: [...folders, join(userHome(pi), ".agents")].map((folder) => join(folder, "skills")),
  };
}

/** The project's folders of skills and templates that exist. They need the user's trust. */
export function projectResources(pi: ExtensionAPI, user: Resources): Resources {
  // A session in the user's home folder must not ask whether to trust the user's own skills.
  const own = [...user.promptPaths, ...user.skillPaths];
  const present = (paths: string[]): string[] => paths.filter((path) => !own.includes(path) && existsSync(path));
  const folders = foldersUpToProject(pi.cwd);
  return {
    promptPaths: present(folders.map((each) => join(each, ".pi", "prompts"))),
    skillPaths: present(folders.flatMap((each) => [join(each, ".pi", "skills"), join(each, ".agents", "skills")])),
  };
}
