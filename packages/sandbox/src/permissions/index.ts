export { describePermissions, type Permission, parsePermissions } from "./parse.ts";
export {
  PERMISSIONS,
  type PermissionName,
  type PermissionRow,
  permissionFor,
  type Requirement,
  spelling,
} from "./table.ts";
