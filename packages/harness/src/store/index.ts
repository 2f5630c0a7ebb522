export { StoreError } from "./errors.ts";
export {
  ExtensionStore,
  type InstalledExtension,
  type InstalledVersion,
  type InstallResult,
} from "./extension-store.ts";
export type { LinkRecord } from "./index-file.ts";
export { describeSource, type Rights, rightsGained, rightsInForce } from "./rights.ts";
