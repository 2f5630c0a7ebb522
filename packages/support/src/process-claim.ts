import {
  closeSync,
  constants,
  ftruncateSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { join } from "node:path";

/** Opens a file so that nobody else can: `O_EXLOCK` on macOS, and libuv's flag of that name on Windows. */
const EXCLUSIVE: number = { darwin: 0x20 | constants.O_NONBLOCK, win32: 0x1000_0000 }[process.platform as string] ?? 0;

/** Something that only one process may have: the files `NAME-PID` in `folder`. */
export interface Claimable {
  readonly folder: string;
  readonly name: string;
  /** Clears up after a holder that died. */
  readonly onAbandoned?: (pid: number) => void;
}

export type Claim = { release(): void } | { readonly heldBy: number };

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Which user runs a process, if it exists. */
export function ownerOf(pid: number): "us" | "another" | undefined {
  try {
    process.kill(pid, 0);
    return "us";
  } catch (error) {
    return codeOf(error) === "EPERM" ? "another" : undefined;
  }
}

function isOpenExclusively(path: string): boolean {
  try {
    closeSync(openSync(path, constants.O_RDONLY | EXCLUSIVE));
    return false;
  } catch (error) {
    return codeOf(error) !== "ENOENT";
  }
}

/** Whether a live process has that file open. Where that cannot be seen, the answer is yes. */
function hasOpen(pid: number, { dev, ino }: Stats): boolean {
  try {
    return readdirSync(`/proc/${pid}/fd`)
      .map((descriptor) => statOf(`/proc/${pid}/fd/${descriptor}`))
      .some((open) => open?.dev === dev && open.ino === ino);
  } catch {
    return !isZombie(pid);
  }
}

/** Whether a process has ended and its parent has not noticed yet. Its files are closed, and hidden from us. */
function isZombie(pid: number): boolean {
  try {
    return /^State:\s*Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch {
    return false;
  }
}

/** It goes by open files, because a process id is used again and a clock jumps. */
function isHeld(pid: number, claimPath: string): boolean {
  const claim = statOf(claimPath);
  if (!claim) return false;
  const owner = ownerOf(pid);
  // Another user's process did not make a file of ours.
  if (owner !== "us") return owner === "another" && claim.uid !== process.getuid?.();
  // An empty claim is not open exclusively, so it says no more than its process id.
  if (EXCLUSIVE !== 0) return claim.size === 0 || isOpenExclusively(claimPath);
  return hasOpen(pid, claim);
}

function claimants({ folder, name }: Claimable): { pid: number; path: string }[] {
  return readdirSync(folder).flatMap((file) => {
    const pid = file.startsWith(`${name}-`) ? file.slice(name.length + 1) : "";
    return /^[1-9]\d*$/.test(pid) ? { pid: Number(pid), path: join(folder, file) } : [];
  });
}

export function isClaimed(thing: Claimable): boolean {
  return !!statOf(thing.folder) && claimants(thing).some(({ pid, path }) => isHeld(pid, path));
}

/**
 * Each contender first opens a file named for its process and then looks for others, so two can never both win, and a
 * dead holder is known at once, with no wait for a stale time. Callers within one process must take turns themselves.
 */
export function tryClaim(thing: Claimable): Claim {
  const mine = join(thing.folder, `${thing.name}-${process.pid}`);
  mkdirSync(thing.folder, { recursive: true, mode: 0o700 });
  const descriptor = openSync(mine, constants.O_CREAT | constants.O_WRONLY | EXCLUSIVE, 0o600);
  const release = (): void => {
    closeSync(descriptor);
    rmSync(mine, { force: true });
  };

  try {
    // Some file systems ignore the flag, so the claim says that it is exclusive only once that has shown.
    if (EXCLUSIVE !== 0 && isOpenExclusively(mine)) ftruncateSync(descriptor, 1);
    for (const { pid, path } of claimants(thing).filter((each) => each.pid !== process.pid)) {
      if (isHeld(pid, path)) {
        release();
        return { heldBy: pid };
      }
      // A live process may have let go a moment ago, and be claiming again under the same name.
      if (ownerOf(pid) !== undefined) continue;
      thing.onAbandoned?.(pid);
      rmSync(path, { force: true });
    }
  } catch (error) {
    release();
    throw error;
  }
  return { release };
}
