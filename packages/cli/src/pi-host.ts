#!/usr/bin/env node
import { tuneProcess } from "./process/tune.ts";

tuneProcess();
void import("./main.ts").then(({ main }) => main(process.argv.slice(2)));
