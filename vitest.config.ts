import { defineConfig } from "vitest/config";

// Tests import workspace packages from source; end-to-end tests start the built command.
const conditions = ["@pi-host/source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["packages/*/test/**/*.test.ts", "examples/**/*.test.ts", "tests/**/*.test.ts"],
    // The install checks that fetch from the package registry run only through scripts/check-install.
    exclude: [
      "**/node_modules/**",
      "**/fixtures/**",
      ...(process.env.CHECK_INSTALL ? [] : ["tests/install/online/**"]),
    ],
    typecheck: {
      enabled: true,
      include: ["packages/core/test/*.test-d.ts"],
      tsconfig: "packages/core/test/tsconfig.json",
    },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
