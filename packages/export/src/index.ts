export { type ExportResult, exportExtension } from "./write/export.ts";
export { TARGETS, type Target } from "./write/fit.ts";
