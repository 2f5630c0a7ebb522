// What the CLI and the kit share with the harness. It resolves only from source, so it is not public.
export { builtinExtensions } from "@pi-host/builtins";
export { dataDirOf, resolveHome, resolveTyped } from "./config/home.ts";
export { readJsonFile } from "./config/json-file.ts";
export { PERMISSION_MODES, readSettings, splitPatterns, THINKING_LEVELS } from "./config/settings.ts";
export { type Candidate, findExtensions } from "./discovery/candidates.ts";
export { type Manifest, readManifest } from "./discovery/manifest.ts";
export { isRequired } from "./discovery/required.ts";
export { IMPORT_CHANNEL } from "./extensions/importer.ts";
export { importTargets } from "./extensions/reachable-files.ts";
export { type LoadContext, toSource } from "./extensions/source.ts";
export { DEFAULT_HARNESS_LIMITS } from "./limits.ts";
export { type UsedSession, usedSessions } from "./log/stored-sessions.ts";
export { parseRule, splitRules } from "./permissions/rules/rule.ts";
export {
  describeSource,
  ExtensionStore,
  type InstalledExtension,
  type InstalledVersion,
  type InstallResult,
  type LinkRecord,
  type Rights,
  rightsGained,
  rightsInForce,
  StoreError,
} from "./store/index.ts";
export { exec } from "./system/exec.ts";
