import { errorMessage, oneLine } from "@pi-host/core";
import { count } from "@pi-host/support/text";
import type { Env } from "../../config/home.ts";
import type { LoginInteraction, LoginProvider } from "../../contract.ts";
import { HarnessError } from "../../errors.ts";
import type { CredentialFile } from "../credential-file.ts";
import { keyProblem } from "../keys.ts";
import { describeCause } from "../wire/failure.ts";
import { ServerRefusal } from "./ask-server.ts";
import { SERVER_NAMES, type ServerKind } from "./kinds.ts";
import { type Listing, listModels } from "./listing.ts";

const LOOK_MS = 3_000;
const NAMED_MODELS = 8;
const KINDS = Object.keys(SERVER_NAMES) as ServerKind[];

const providerIdOf = (kind: ServerKind): string => (kind === "other" ? "local" : kind);

/** `0.0.0.0` is where a server listens, and no address to call. */
function toUrl(typed: string): string {
  const url = URL.parse(/^https?:\/\//i.test(typed) ? typed : `http://${typed}`);
  if (!url || url.username || url.password || url.search) {
    throw new HarnessError("invalid_request", "That is not an address such as 127.0.0.1:8080");
  }
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  return url.href;
}

function addressesIn(env: Env): string[] {
  if (env.PI_HOST_SERVERS !== undefined) return env.PI_HOST_SERVERS.split(/[\s,]+/).filter(Boolean);
  const ollama = (env.OLLAMA_HOST || "127.0.0.1").replace(/^(?=:)/, "127.0.0.1").replace(/^[^:]+$/, "$&:11434");
  return [ollama, `127.0.0.1:${env.LLAMA_ARG_PORT || 8080}`, "127.0.0.1:1234"];
}

function look(address: string, key?: string, cancel?: AbortSignal): Promise<Listing> {
  const signal = AbortSignal.any([AbortSignal.timeout(LOOK_MS), ...(cancel ? [cancel] : [])]);
  return listModels(toUrl(address), { signal, headers: key ? { authorization: `Bearer ${key}` } : {} });
}

async function findRunning(env: Env): Promise<Listing[]> {
  const looks = await Promise.allSettled(addressesIn(env).map(async (address) => look(address)));
  return looks.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
}

/** A sign-in for each kind of server. With `env`, it looks for those that run on this machine. */
export async function localProviders(signedIn: ReadonlySet<string>, env?: Env): Promise<LoginProvider[]> {
  const running = env ? await findRunning(env) : [];
  return KINDS.map((kind) => {
    const id = providerIdOf(kind);
    const found = running.find((listing) => listing.kind === kind);
    const methods = [{ type: "server" as const, name: "The server's address" }];
    const runsAt = found && new URL(found.baseUrl).host;
    return { id, name: SERVER_NAMES[kind], methods, signedIn: signedIn.has(id), ...(runsAt && { runsAt }) };
  });
}

async function askForServer(user: LoginInteraction): Promise<Listing & { key?: string }> {
  const address = (await user.ask({ message: "The server's address, such as 127.0.0.1:8080" })).trim();
  try {
    return await look(address, undefined, user.signal);
  } catch (error) {
    if (!(error instanceof ServerRefusal) || error.status !== 401) throw error;
  }
  const key = (await user.ask({ message: "The server's API key", secret: true })).trim();
  const problem = keyProblem(key);
  if (problem) throw new HarnessError("invalid_request", `The key ${problem}`);
  const listing = await look(address, key, user.signal).catch((error: unknown) => {
    // Servers quote a key that they refuse.
    throw new Error(key ? errorMessage(error).replaceAll(key, "[the key]") : errorMessage(error));
  });
  return { ...listing, key };
}

/** Stores a server's address. Its models are asked for by each session, so that a new one needs no new sign-in. */
export async function loginToServer(
  credentials: CredentialFile,
  providerId: string,
  env: Env,
  user: LoginInteraction,
): Promise<void> {
  const running = (await findRunning(env)).find(({ kind }) => providerIdOf(kind) === providerId);
  const { baseUrl, models, key }: Listing & { key?: string } =
    running ??
    (await askForServer(user).catch((error: unknown) => {
      if (error instanceof HarnessError || user.signal?.aborted) throw error;
      throw new HarnessError("provider_error", `No model server answers there: ${oneLine(describeCause(error), 300)}`);
    }));
  if (models.length === 0) throw new HarnessError("provider_error", `The server at ${baseUrl} has no chat model yet`);
  await credentials.modify(providerId, async () => ({ type: "api_key", key, env: { BASE_URL: baseUrl } }));
  const named = models.slice(0, NAMED_MODELS).map(({ id }) => `${providerId}/${oneLine(id, 100)}`);
  const more = models.length > NAMED_MODELS ? ", …" : "";
  user.tell(`${baseUrl} has ${count(models.length, "model")}: ${named.join(", ")}${more}`);
}
