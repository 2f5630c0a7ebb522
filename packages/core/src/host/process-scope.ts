import { SecretMask } from "@pi-host/support/secret-mask";
import type { Logger, LogLevel, LogRecord } from "../data/extension.ts";
import { errorMessage } from "../errors.ts";
import { SharedResources } from "./shared-resources.ts";

/** What the sessions of one process have in common: the log, the known secrets and the shared resources. */
export class ProcessScope {
  /** What `pi.shared` has made. */
  readonly resources: SharedResources = new SharedResources((source) => this.logger(source));
  /** Where the user finds the log. */
  readonly logPath?: string;
  readonly #write?: (record: LogRecord) => void;
  readonly #secrets = new SecretMask();
  readonly #keys = new SecretMask();
  #hasMaskedKey = false;

  /** `log` receives every line of the log, without secrets. */
  constructor(options: { log?: (record: LogRecord) => void; logPath?: string } = {}) {
    this.logPath = options.logPath;
    this.#write = options.log;
  }

  /** Hides `secret` from now on, also where it was escaped for a URL or for JSON. */
  addSecret(secret: string): void {
    this.#secrets.add(secret);
  }

  /** Replaces every known secret in `text`. */
  redact(text: string): string {
    return this.#secrets.apply(text);
  }

  /** Adds a secret that tools' successful results must not hold either, such as the provider's key. */
  addKey(key: string, shownAs?: string): void {
    this.#secrets.add(key, shownAs);
    this.#keys.add(key, shownAs);
  }

  /** Replaces only the keys. Another secret may be a common word, which a file that is read must keep. */
  redactKeys(text: string): string {
    const masked = this.#keys.apply(text);
    this.#hasMaskedKey ||= masked !== text;
    return masked;
  }

  /** Whether `redactKeys` has replaced one, so that a model may take the mask for a file's text. */
  get hasMaskedKey(): boolean {
    return this.#hasMaskedKey;
  }

  /** A logger whose lines carry the name `source`. */
  logger(source: string): Logger {
    const at = (level: LogLevel) => (message: string, error?: unknown) => {
      const cause = error === undefined ? "" : `: ${(error as Error | null)?.stack ?? errorMessage(error)}`;
      this.#write?.({ level, source, message: this.redact(`${message}${cause}`) });
    };
    return Object.freeze({ debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") });
  }

  /**
   * Keeps the shared resources of one session, or of all, alive until the returned function is called, as across a
   * reload. A resource that a new one replaces is let go at once.
   */
  holdSharedResources(sessionId?: string): () => Promise<void> {
    return this.resources.hold(sessionId);
  }
}
