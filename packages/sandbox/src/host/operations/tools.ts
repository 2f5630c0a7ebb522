import type { CommandDefinition, ToolDefinition, ToolResult } from "@pi-host/core";
import { formatBytes } from "@pi-host/support/text";
import * as z from "zod";
import type { ToolStep } from "../../protocol.ts";
import { SandboxError } from "../errors.ts";
import type { CallScope, GuestExtension, Operations } from "../operation.ts";
import { throttle } from "../throttle.ts";

/** Core checks the values. This picks the fields, so that a later one does not reach a sandbox unconsidered. */
const toolFields = z
  .object({
    name: z.unknown(),
    label: z.unknown(),
    description: z.unknown(),
    parameters: z.looseObject({}),
    outputSchema: z.looseObject({}),
    annotations: z.record(z.string(), z.unknown()),
    namespace: z.object({ name: z.string(), description: z.string().optional() }),
    exposure: z.unknown(),
    onlyWithDeferredTools: z.boolean(),
    actsOnlyThroughTools: z.boolean(),
    mainOnly: z.boolean(),
    promptGuidelines: z.array(z.string()),
    executionMode: z.enum(["parallel", "sequential"]),
  })
  .partial();
const commandFields = z.object({ description: z.unknown(), argumentHint: z.unknown() }).partial();
const issuesSchema = z.array(z.object({ message: z.string(), path: z.array(z.string()) })).optional();

/** Even plain JSON Schema is checked in the guest, because a `pattern` can be an endless loop. */
export function schemaInGuest(document: object, findIssues: (input: unknown) => Promise<unknown>): object {
  const validate = async (input: unknown) => {
    const issues = issuesSchema.parse(await findIssues(input));
    return issues ? { issues } : { value: input };
  };
  return { "~standard": { version: 1, vendor: "pi-host", validate, jsonSchema: { input: () => document } } };
}

export function toolOperations({ pi, limits }: GuestExtension): Operations {
  const mayUpdate = throttle(limits.outputsPerSecond);
  const bounded = <Fields>(fields: Fields): Fields => {
    if (JSON.stringify(fields).length <= limits.definitionBytes) return fields;
    const most = formatBytes(limits.definitionBytes);
    throw new SandboxError("limit_exceeded", `The definition of a tool or a command may take at most ${most}`);
  };

  return {
    registerTool: {
      register({ args: [fields, hasCard, prepares, hasEffects], callback }) {
        const { parameters, ...rest } = bounded(toolFields.parse(fields));
        const run = (step: ToolStep, callScope?: CallScope): Promise<unknown> => callback(step, callScope);
        return pi.registerTool({
          ...rest,
          parameters: parameters && schemaInGuest(parameters, (input) => run({ step: "validate", input })),
          prepareArguments: prepares ? (input) => run({ step: "prepare", input }) : undefined,
          effects: hasEffects ? (input, ctx) => run({ step: "effects", input }, { ctx }) : undefined,
          card: hasCard ? (input, ctx) => run({ step: "card", input }, { ctx }) : undefined,
          execute: (toolCallId, input, _signal, onUpdate, ctx) =>
            run({ step: "execute", input, toolCallId }, { ctx, onUpdate }),
        } as ToolDefinition);
      },
    },
    "sandbox.update": {
      query: ({ args: [partial], callScope }) => mayUpdate() && callScope?.onUpdate?.(partial as ToolResult),
    },

    registerCommand: {
      register: ({ args: [name, fields], callback }) =>
        pi.registerCommand(name as string, {
          ...(bounded(commandFields.parse(fields)) as Partial<CommandDefinition>),
          handler: async (args, ctx) => void (await callback(args, { ctx })),
        }),
    },
  };
}
