export { StoreError, type StoreErrorCode } from "./errors.ts";
export {
  ExtensionStore,
  type InstalledExtension,
  type InstalledVersion,
  type InstallOptions,
  type InstallResult,
} from "./extension-store.ts";
export type { StoreLimits } from "./limits.ts";
