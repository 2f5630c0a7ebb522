// What an exported extension takes along, so that settings, files and effects mean there what they mean here.
export { dataDirOf, resolveHome, resolvePiHome } from "./config/home.ts";
export { readSettings, settingsPath } from "./config/settings.ts";
export { createFiles } from "./files/files.ts";
export { fileName, type Places } from "./permissions/file-names.ts";
export { ProtectedFiles } from "./permissions/protected-files.ts";
export { filesOfLines } from "./permissions/subject.ts";
export { exec } from "./system/exec.ts";
