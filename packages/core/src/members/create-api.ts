import type { ExtensionAPI } from "../api/extension-api.ts";
import type { Extension } from "../host/extension.ts";
import type { Registries } from "../registries/registries.ts";
import { conversationMembers } from "./conversation.ts";
import { environmentMembers } from "./environment.ts";
import { lifecycleMembers } from "./lifecycle.ts";
import { modelMembers } from "./models.ts";
import { modeMembers } from "./modes.ts";
import { permissionMembers } from "./permissions.ts";
import { registrationMembers } from "./registration.ts";

/** Builds one extension's `pi`. Its members need no `this`, so they can be destructured. */
export function createExtensionAPI(extension: Extension, registries: Registries): ExtensionAPI {
  const members: Omit<ExtensionAPI, keyof ReturnType<typeof environmentMembers>> = {
    ...registrationMembers(extension, registries),
    ...lifecycleMembers(extension, registries),
    ...conversationMembers(extension, registries),
    ...modeMembers(extension, registries),
    ...permissionMembers(extension, registries),
    ...modelMembers(extension),
  };
  // Assigned onto the environment's members, because a spread would run their getters.
  return Object.freeze(Object.assign(environmentMembers(extension), members));
}
