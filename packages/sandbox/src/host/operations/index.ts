import PQueue from "p-queue";
import type { Operations, Subject } from "../operation.ts";
import { contextOperations } from "./context.ts";
import { fileOperations } from "./files.ts";
import { hookOperations } from "./hooks.ts";
import { lifecycleOperations } from "./lifecycle.ts";
import { networkOperations } from "./network.ts";
import { programOperations } from "./programs.ts";
import { sessionOperations } from "./session.ts";
import { toolOperations } from "./tools.ts";
import { userOperations } from "./user.ts";

/** Everything that one guest can ask of the host. */
export function createOperations(subject: Subject): Operations {
  const queue = new PQueue({ concurrency: subject.limits.concurrency });
  return {
    ...contextOperations(subject),
    ...fileOperations(subject, queue),
    ...hookOperations(subject),
    ...lifecycleOperations(subject),
    ...networkOperations(subject, queue),
    ...programOperations(subject, queue),
    ...sessionOperations(subject),
    ...toolOperations(subject),
    ...userOperations(subject),
  };
}
