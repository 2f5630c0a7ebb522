#!/usr/bin/env node
import module from "node:module";

// The cache only serves modules that load after this call, hence the dynamic import.
module.enableCompileCache?.();
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
