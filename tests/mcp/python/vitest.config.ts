import { defineConfig } from "vitest/config";

// Apart from the suite, because it needs Python with the package `mcp`.
export default defineConfig({ test: { include: ["tests/mcp/python/*.check.ts"], testTimeout: 120_000 } });
