import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { digest, filesIn, HUGE_BYTES, keptFolders, startProject, TOO_BIG_BYTES } from "./support.ts";

const SEED = 20_270_101;
const RUNS = 2;

/** What a command does. `#` becomes a number that no other content has. */
const name = fc.constantFrom("a", "b", "d/e", "tracked.log", "data/in", "large");
const line = fc
  .tuple(name, name)
  .chain(([x, y]) =>
    fc.constantFrom(
      `echo # >> ${x}`,
      `echo # > new-#`,
      `rm ${x}`,
      `mv ${x} ${y}`,
      `mv ${x} moved-# && echo # >> moved-#`,
      `cat ${x} > copy-#; rm ${x}`,
      `mv ${x} ../outside/out-#`,
      `mv ../outside/draft ${x}`,
      "mv ../outside/draft in-#",
      "gzip -c huge > packed-# && rm huge",
      "git commit -qam #",
      "git checkout -qf feature",
      "git checkout -qf main",
      "git reset -q --hard",
      "git stash -q",
    ),
  );

/** Each run has every one of these, in an order of its own: what happens during a command, and during an undo. */
const DURING_COMMAND = ["nothing", "user", "user", "session", "session", "cancel", "kill", "full disk"];
const DURING_UNDO = ["nothing", "nothing", "nothing", "redo", "redo", "cancel", "kill", "full disk"];
const shuffled = (deck) => fc.shuffledSubarray(deck, { minLength: deck.length });
const round = fc.record({
  usersFile: name,
  lines: fc.array(line, { minLength: 1, maxLength: 3 }),
  savedMeanwhile: name,
  writesFirst: fc.boolean(),
  answer: fc.constantFrom("--yes", "--yes", "--no"),
  delayMs: fc.nat(40),
});
const runs = await fc.sample(
  fc.noBias(
    fc.record({
      rounds: fc.array(round, { minLength: DURING_COMMAND.length, maxLength: DURING_COMMAND.length }),
      duringCommand: shuffled(DURING_COMMAND),
      duringUndo: shuffled(DURING_UNDO),
    }),
  ),
  { seed: SEED, numRuns: RUNS },
);

test.for(runs)(
  "run %#: every content that the user wrote, or that an undo met, is there or where the report says",
  {
    timeout: 180_000,
  },
  async ({ rounds, duringCommand, duringUndo }) => {
    const project = await startProject(
      { ".gitignore": "data\n*.log\n", a: "a\n", b: "b\n", "d/e": "e\n", "tracked.log": "log\n", "data/in": "in\n" },
      {
        before(sh) {
          sh("git init -q; git add -A; git add -f tracked.log; git commit -qm first; git checkout -qb feature");
          sh("echo feature | tee a only; git add -A; git commit -qm second; git checkout -q main");
        },
      },
    );
    const { scratch, sh } = project;
    const other = await project.otherWindow();
    let count = 0;
    const inProject = () => filesIn(scratch.project);
    const userWrites = (path, bytes = 0) => {
      const content = Buffer.concat([Buffer.from(`the user's ${++count}\n`), randomBytes(bytes)]);
      scratch.write(path, content);
      return digest(content);
    };
    let reports = "";
    const contentsToBeFound = () => {
      const folders = new Set([scratch.project, scratch.path("../outside"), ...keptFolders(reports)]);
      return new Set([...folders].flatMap((folder) => [...filesIn(folder).values()]));
    };
    const expectNoneDestroyed = (files, what) => {
      const found = contentsToBeFound();
      expect(
        [...files].filter(([, content]) => !found.has(content)).map(([path]) => path),
        `${what}\n${reports.slice(-1500)}`,
      ).toEqual([]);
    };

    for (const [index, { usersFile, lines, savedMeanwhile, writesFirst, answer, delayMs }] of rounds.entries()) {
      const [event, undoEvent] = [duringCommand[index], duringUndo[index]];
      const script = lines.map((each) => each.replaceAll("#", String(++count))).join("\n");
      const what = JSON.stringify({ index, script, event, undoEvent, answer, savedMeanwhile });
      if (!scratch.exists("huge")) scratch.write("huge", Buffer.alloc(HUGE_BYTES, String(++count)));
      userWrites("../outside/draft");
      userWrites("large", TOO_BIG_BYTES);
      userWrites(usersFile);
      const beforePrompt = inProject();
      const firstPrompt = ((await project.say("/rewind")).match(/^\d+\. /gm)?.length ?? 0) + 1;

      if (event === "full disk") await project.restart({ isDiskFull: true });
      if (writesFirst) await project.session.call("write", { path: `written-${++count}`, content: `${count}` });
      const isFullAtUndo = undoEvent === "full disk";
      const command = await project.begin(
        `trap 'sleep 0.1; echo late > late-${++count}; exit' TERM\n${isFullAtUndo ? "rm large\n" : ""}${script}`,
      );
      const afterLines = inProject();
      /** What must still be in its place after the undo. */
      const mustStay = new Map();
      if (event === "user") {
        const content = userWrites(savedMeanwhile);
        if (answer === "--no") mustStay.set(savedMeanwhile, content);
      }
      if (event === "session") {
        const path = `theirs-${++count}`;
        await other.call("write", { path, content: path });
        mustStay.set(path, digest(path));
      }
      if (event === "kill") await project.restart({ crash: true });
      else await (event === "cancel" ? command.cancel() : command.finish());
      if (event === "full disk" || isFullAtUndo) await project.restart({ isDiskFull: isFullAtUndo });

      const beforeUndo = inProject();
      const head = sh("git rev-parse HEAD");
      const reportStart = reports.length;
      const rewind = `/rewind ${firstPrompt} ${answer}`;
      const undoing = project.say(rewind).catch(() => "");
      if (undoEvent === "cancel" || undoEvent === "kill") await setTimeout(delayMs);
      if (undoEvent === "cancel") project.session.cancel();
      if (undoEvent === "kill") await project.restart({ crash: true });
      reports += `${await undoing}\n`;
      if (isFullAtUndo) await project.restart();
      const isAnswered = reports.slice(reportStart).includes("Took back");
      const stands = (await project.say("/rewind")).includes(`\n${firstPrompt}. `);
      if (stands) reports += `${await project.say(rewind)}\n`;
      // A kill can take the report of an undo that was done.
      else if (!isAnswered) reports += fs.globSync(`${scratch.home}/data/*/kept/*`).join("\n");
      const report = reports.slice(reportStart);

      expectNoneDestroyed(beforeUndo, `destroyed by the undo: ${what}`);
      const now = inProject();
      expect(
        [...mustStay].filter(([path, content]) => now.get(path) !== content),
        `not the agent's: ${what}`,
      ).toEqual([]);
      expect(sh("git rev-parse HEAD"), what).toBe(head);

      if (answer === "--yes" && (stands || isAnswered) && !/no snapshot|a record failed/.test(report)) {
        const linesWith = (pattern) =>
          report
            .split("\n")
            .filter((each) => pattern.test(each))
            .join();
        const isNamed = (path, pattern) =>
          [path, path.split("/")[0]].some((each) => linesWith(pattern).includes(`\`${each}\``));
        // Only an ignored or a huge file may be lost to a command, and then the report says so.
        const owed = [...beforePrompt].filter(
          ([path]) => !(/^(data|huge)/.test(path) && isNamed(path, /Not restored/)),
        );
        expectNoneDestroyed(owed, `not brought back: ${what}`);
        const stray = [...now.keys()].filter((path) => !beforePrompt.has(path) && !mustStay.has(path));
        expect(
          stray.filter((path) => !isNamed(path, /Left|Not restored/)),
          `left unnamed: ${what}\n${report}`,
        ).toEqual([]);

        const isLost = (path) => beforePrompt.has(path) && !afterLines.has(path);
        const made = [...afterLines.keys()].filter(
          (path) => !beforePrompt.has(path) && /^(packed|moved|copy)-/.test(path),
        );
        if (isLost("huge") || isLost("data/in"))
          expect([...now.keys()], `removed the remains: ${what}`).toEqual(expect.arrayContaining(made));
        if (beforePrompt.has("only") !== afterLines.has("only") && script.includes("checkout")) {
          expect(now.has("only"), `parted from its branch: ${what}`).toBe(afterLines.has("only"));
        }
      }
      if (undoEvent === "redo") {
        reports += `${await project.say("/redo")}\n`;
        expectNoneDestroyed(now, `destroyed by the redo: ${what}`);
        expect([...inProject()], what).toEqual(expect.arrayContaining([...beforeUndo]));
      }
    }
  },
);
