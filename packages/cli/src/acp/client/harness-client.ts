import type { HarnessClient } from "@pi-host/harness";
import type { Editor } from "../editor.ts";
import type { Views } from "../views.ts";
import { createDialogs } from "./dialogs.ts";
import { readThroughEditor, writeThroughEditor } from "./files.ts";
import { requestPermission, requestTrust } from "./permissions.ts";

/** What this editor can do for a session: only what it advertised. */
export function createHarnessClient(views: Views, editor: Editor): HarnessClient {
  const { capabilities } = editor;
  const { channel } = views.main;
  const dialogs = createDialogs(channel, editor);
  const client: HarnessClient = {
    requestPermission: (request, signal) =>
      views.ask(request.toolCallId, (view) => requestPermission(view, editor, request, signal, dialogs.input)),
    requestTrust: (request, signal) => requestTrust(channel, editor, request, signal),
    dialogs,
  };
  if (capabilities.fs?.readTextFile) client.readFile = (path) => readThroughEditor(channel, path);
  if (capabilities.fs?.writeTextFile) client.writeFile = (path, text) => writeThroughEditor(channel, path, text);
  return client;
}
