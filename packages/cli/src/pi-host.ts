#!/usr/bin/env node
import module from "node:module";

// Most schemas here check a value or two, which is less work than compiling them. Every copy of zod reads this.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
// The cache only serves modules that load after this call, hence the dynamic import.
module.enableCompileCache?.();
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
