import { onTestFinished } from "vitest";
import * as z from "zod";
import { createTestHost, type TestHostOptions } from "../src/testing/index.ts";

export function testHost(options?: TestHostOptions) {
  const host = createTestHost(options);
  onTestFinished(() => host.close());
  return Object.assign(host, { told: () => host.notices.map((notice) => notice.text) });
}

export const never = () => new Promise<never>(() => {});

export const text = (value: string) => ({ content: [{ type: "text" as const, text: value }] });

export function tool(name: string, fields: object = {}) {
  return { name, description: name, parameters: z.object({}), execute: () => text(`${name} ran`), ...fields };
}

export const stdio = (name: string, env = {}) => ({ name, transport: "stdio" as const, command: "run", args: [], env });
