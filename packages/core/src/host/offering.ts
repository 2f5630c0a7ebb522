import type { HarnessBridge } from "../bridge/harness-bridge.ts";
import { PiHostError } from "../errors.ts";

/** A capability of the bridge, for an action that has no neutral answer. */
export function offering<Name extends keyof HarnessBridge>(
  bridge: HarnessBridge,
  name: Name,
): NonNullable<HarnessBridge[Name]> {
  const capability = bridge[name];
  if (capability === undefined) throw new PiHostError("unsupported", `This host does not offer ${name}`);
  return capability;
}
