import { untilAborted } from "@pi-host/core";
import { Inspection, type ModelFacts } from "@pi-host/harness/internal/inspection";
import { COMPANIONS } from "@pi-host/support/companions";
import { LOADING_OPTIONS, parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT } from "../exit-codes.ts";
import { LIMITS } from "../limits.ts";
import { jsonDocument, table } from "../terminal/table.ts";
import { tell } from "../terminal/text.ts";
import { inspect } from "./inspect.ts";

const OPTIONS = { ...LOADING_OPTIONS, all: { type: "boolean" }, json: { type: "boolean" } } as const;

const tokens = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const dollars = (amount: number): string => `$${Number(amount.toPrecision(3))}`;

function rowOf({ id, contextWindow, thinkingLevels, input, cost, hasCredentials, isDefault }: ModelFacts): string[] {
  const notes = [
    isDefault && "default",
    thinkingLevels.some((level) => level !== "off") && "thinks",
    input.includes("image") && "images",
    !hasCredentials && "no credentials",
    id.startsWith("offline/") && "not a language model",
  ];
  const price = cost ? `${dollars(cost.input)} / ${dollars(cost.output)}` : "-";
  return [id, tokens.format(contextWindow), price, notes.filter(Boolean).join(", ")];
}

/** `pi-host models`: lists what `--model` takes. Extensions are started, since they may add providers. */
export function listModels(args: string[]): Promise<number> {
  const { values, positionals: words } = parseArguments(args, OPTIONS, Number.POSITIVE_INFINITY);
  const environment = createEnvironment(values);
  const fits = ({ id, name }: ModelFacts): boolean =>
    words.every((word) => `${id} ${name}`.toLowerCase().includes(word.toLowerCase()));

  return inspect(environment, LIMITS.checkSeconds * 1000, async (stdout, stop) => {
    // Ours add no provider, and would start servers.
    const inspection = new Inspection(environment, { leftOut: COMPANIONS });
    const listing = inspection.start().then(() => inspection.models(values));
    const known = await untilAborted(listing, stop).finally(() => inspection.close());
    const models = known.filter(fits);
    for (const { level, text } of inspection.notices) if (level !== "info") tell(`${level}: ${text}`);

    const heading = ["MODEL", "CONTEXT", "IN / OUT PER 1M", "NOTES"];
    if (values.json) stdout.write(jsonDocument({ models }));
    else if (models.length > 0) stdout.write(table([heading, ...models.map(rowOf)]));
    const more = values.all ? "" : " --all also lists those without credentials.";
    if (models.length === 0) tell(`No model matches.${more}`);
    else if (!known.some(({ hasCredentials, provider }) => hasCredentials && provider !== "offline"))
      tell(`No provider has credentials. Run pi-host login.${more}`);
    return EXIT.ok;
  });
}
