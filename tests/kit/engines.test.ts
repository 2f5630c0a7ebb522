import { VERSION } from "@pi-host/core/host";
import { expect, test } from "vitest";
import { createScratch, runCommand } from "../support/index.ts";

function packageFor(range) {
  const scratch = createScratch();
  const manifest = {
    name: "picky",
    type: "module",
    engines: { "pi-host": range },
    pi: { extensions: ["index.js"], permissions: [] },
  };
  scratch.write("picky/package.json", JSON.stringify(manifest));
  scratch.write("picky/index.js", "export const activate = (pi) => pi.notify(`runs in ${pi.version}`);");
  return {
    install: () => runCommand(scratch, ["ext", "install", "--no-check", "./picky"]),
    load: () => runCommand(scratch, ["run", "--model", "offline/scripted", "-e", "./picky", "Hello"]),
  };
}

test.each([
  [">=99", `picky needs pi-host >=99, and this is ${VERSION}`],
  ["newest", 'of picky is "newest", which is not a range'],
])("a package for %s is refused at install and at load", async (range, cause) => {
  const { install, load } = packageFor(range);
  expect(await install()).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  const { stderr } = await load();
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain("runs in");
});

test("a package for this release runs, also in its prerelease", async () => {
  const { stderr } = await packageFor(`^${VERSION.replace(/-.*/, "")}`).load();
  expect(stderr).toContain(`runs in ${VERSION}`);
});
