import type { PermissionMode } from "@pi-host/core";
import { type FileName, folderName, namesBelow } from "./file-names.ts";
import { isAtHand, isTrustedWithFolders, type Policy } from "./findings.ts";
import { catcherOf } from "./matching.ts";
import { readPermissions } from "./read-permission.ts";
import type { Guards } from "./shell/inspect-line.ts";
import type { Subject } from "./subject.ts";

function guardsOf(policy: Policy, mode: PermissionMode): Guards {
  const { places, rules } = policy;
  const restricting = rules.filter(({ decision }) => decision !== "allow");
  const hasReadRules = restricting.some(({ family }) => family === "read");
  const editRules = restricting.filter(({ family, path }) => family === "edit" && path);
  // Most lines touch no file, so the rules' links are resolved on first use.
  let permissionOf: ReturnType<typeof readPermissions> | undefined;
  let editTests: ((file: FileName) => boolean)[] | undefined;
  const guardsEdit = (file: FileName): boolean => {
    editTests ??= editRules.map((rule) => catcherOf(rule, places));
    return editTests.some((test) => test(file));
  };
  const holdsHome = ({ real }: FileName): boolean =>
    [places.userHome, places.home, places.piHome].some((home) => namesBelow(real, folderName(home).real));
  return {
    places,
    isAtHand: (file) => isAtHand(file, policy),
    guardsRead(file) {
      permissionOf ??= readPermissions(policy, mode);
      return permissionOf(file) !== "allow";
    },
    // Whole folders are protected only in the home folders.
    mayGuard: (root, what) => hasReadRules || (mode !== "allow-all" && (what === "files" || holdsHome(root))),
    guardsEdit: editRules.length > 0 ? guardsEdit : undefined,
  };
}

/** The same call, once the disk has told which of its commands only look, and what its searches and folders hold. */
export async function inspected(given: Subject, policy: Policy, mode: PermissionMode): Promise<Subject> {
  let subject = given;
  const guards = guardsOf(policy, mode);
  const mayMeet = subject.folders.some(({ file }) => guards.guardsEdit || guards.mayGuard(file, "files"));
  if (mayMeet && !isTrustedWithFolders(subject, policy)) {
    const { withFolderContents } = await import("./folder-contents.ts");
    subject = await withFolderContents(subject, guards);
  }
  if (subject.lines.length === 0 || subject.isGuessed) return subject;
  const { inspectLine } = await import("./shell/inspect-line.ts");
  return { ...subject, lines: await Promise.all(subject.lines.map((line) => inspectLine(line, guards))) };
}
