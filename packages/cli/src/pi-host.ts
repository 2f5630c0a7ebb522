#!/usr/bin/env node
import { tuneProcess } from "./process/tune.ts";

tuneProcess();
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
