import { oneLine } from "@pi-host/core";
import { VERSION } from "@pi-host/core/host";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import type { Manifest } from "./manifest.ts";

const MAX_RANGE_LENGTH = 200;

/** Why a package cannot run in this version of pi-host. A prerelease also counts as the release that it leads to. */
export function hostRangeProblem({ name, hostRange }: Manifest): string | undefined {
  if (hostRange === undefined) return undefined;
  const range = oneLine(hostRange, MAX_RANGE_LENGTH);
  if (hostRange.length > MAX_RANGE_LENGTH || validRange(hostRange) === null) {
    return `engines["pi-host"] of ${oneLine(name)} is "${range}", which is not a range such as ">=0.3"`;
  }
  if ([VERSION, VERSION.replace(/-.*/, "")].some((version) => satisfies(version, hostRange))) return undefined;
  return `${oneLine(name)} needs pi-host ${range}, and this is ${VERSION}`;
}
