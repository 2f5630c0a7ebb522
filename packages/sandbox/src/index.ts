export { activateSandboxed, type SandboxedExtension } from "./activate.ts";
export { SANDBOX_LIMITS, type SandboxLimits } from "./limits.ts";
