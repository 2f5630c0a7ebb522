import { loadIndex } from "../assets.ts";
import { Reference } from "../reference/reference.ts";
import { interruptible, print, runProgram } from "../terminal.ts";
import { checkExtension } from "./check.ts";
import { initExtension, updateSdk } from "./init.ts";
import { installForUser } from "./install.ts";
import { approveExtension, listExtensions, removeExtension } from "./installed.ts";

export function run(argv: string[]): Promise<number> {
  return runProgram("ext", argv, (program) => {
    program.description("Write, check and install extensions.");

    program
      .command("init")
      .description("write a working extension with a test, the API's declarations and the guide")
      .argument("[dir]", "its folder", ".")
      .option("--update", "only rewrite the sdk folder of an existing one")
      .action((dir: string, { update }: { update?: boolean }) => print(update ? updateSdk(dir) : initExtension(dir)));

    program
      .command("check")
      .description("check the manifest, activate the extension in a test host and print what it registers")
      .argument("[path]", "a package folder or a file", ".")
      .action((path: string) => checkExtension(path));

    program
      .command("install")
      .description("install a copy of an extension, and grant what its manifest asks for")
      .argument("<source>", "a folder, a tarball or an npm name")
      .option("--no-check", "do not try it in a test host first")
      .action(async (source: string, { check }: { check: boolean }) =>
        print(await interruptible((signal) => installForUser(source, { check, signal }))),
      );

    program
      .command("list")
      .description("list the installed extensions and their permissions")
      .action(() => print(listExtensions()));

    program
      .command("approve")
      .description("approve the version of an extension that waits for it")
      .argument("<name>")
      .action(async (name: string) => print(await approveExtension(name)));

    program
      .command("remove")
      .description("uninstall an extension")
      .argument("<name>")
      .action(async (name: string) => print(await removeExtension(name)));

    program
      .command("permissions")
      .description("print the sandbox's permissions and what each unlocks")
      .action(() => print(new Reference(loadIndex()).permissions()));
  });
}
