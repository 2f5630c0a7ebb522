import { loadIndex } from "../assets.ts";
import { Reference } from "../search/reference.ts";
import { type Flags, runSubcommand } from "../subcommands.ts";
import { interruptible, print } from "../terminal.ts";
import { checkExtension } from "./check.ts";
import { initExtension, updateSdk } from "./init.ts";
import { installForUser, type UserOptions, updateExtensions } from "./install.ts";
import { approveExtension, disableExtension, enableExtension, listExtensions, removeExtension } from "./installed.ts";
import { linkExtension } from "./link.ts";
import { looseFolder, provideTypes } from "./types.ts";

const INSTALL_OPTIONS = {
  "--yes": "agree to its rights, also when they are more than before",
  "--no-check": "do not try it in a test host",
};

function asTyped<Value>(flags: Flags, work: (options: UserOptions) => Promise<Value>): Promise<Value> {
  return interruptible((signal) => work({ check: !flags["no-check"], yes: flags.yes === true, signal }));
}

export function run(argv: string[]): Promise<void> {
  return runSubcommand("ext", argv, {
    init: {
      operand: "[DIR]",
      description: "write a working extension with a test, the API's declarations and the guide",
      options: { "--update": "only write the sdk folder of an existing one, or of a clone" },
      run: (dir, { update }) => print((update ? updateSdk : initExtension)(dir || ".")),
    },
    check: {
      operand: "[PATH]",
      description:
        "check the manifest and the types, activate the extension in a test host and print what it registers",
      run: (path) => checkExtension(path || "."),
    },
    types: {
      operand: "[DIR]",
      description: "give an editor the types for loose files, by default those in the home folder's extensions/",
      run: (dir) => print(provideTypes(dir || looseFolder())),
    },
    export: {
      operand: "[DIR]",
      description: "write a folder that runs the extension in another agent, without pi-host",
      options: { "--to AGENT": "claude, opencode or pi", "--out FOLDER": "a new folder, or an earlier export" },
      run: async (dir, flags) => print(await (await import("./export.ts")).exportTo(dir || ".", flags)),
    },
    install: {
      operand: "SOURCE",
      description:
        "install a copy of a folder, a tarball, an npm package or git+URL[#REF], with the rights it asks for",
      options: INSTALL_OPTIONS,
      run: async (source, flags) => print(await asTyped(flags, (options) => installForUser(source, options))),
    },
    update: {
      operand: "[NAME]",
      description: "install an extension, or all of them, again from where it came",
      options: INSTALL_OPTIONS,
      run: (name, flags) => asTyped(flags, (options) => updateExtensions(name, options)),
    },
    link: {
      operand: "[DIR]",
      description: "run a package from its folder in every session, with whatever its manifest asks for",
      options: INSTALL_OPTIONS,
      run: async (dir, flags) => print(await asTyped(flags, (options) => linkExtension(dir || ".", options))),
    },
    list: {
      description: "list the installed extensions, their permissions and their sources",
      run: () => print(listExtensions()),
    },
    approve: {
      operand: "NAME",
      description: "approve the version of an extension that waits for it",
      run: async (name) => print(await approveExtension(name)),
    },
    disable: {
      operand: "NAME",
      description: "stop an installed or linked extension, and keep it",
      run: async (name) => print(await disableExtension(name)),
    },
    enable: {
      operand: "NAME",
      description: "run a disabled extension again",
      run: async (name) => print(await enableExtension(name)),
    },
    remove: {
      operand: "NAME",
      description: "uninstall an extension, or forget a link",
      run: async (name) => print(await removeExtension(name)),
    },
    permissions: {
      description: "print the sandbox's permissions and what each unlocks",
      run: () => print(new Reference(loadIndex()).permissions()),
    },
  });
}
