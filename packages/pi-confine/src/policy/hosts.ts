import { isIPv6 } from "node:net";
import type { ExtensionAPI, PermissionRuleInfo } from "@pi-host/core";
import { matchesWildcard } from "@pi-host/support/wildcard";
import { type Domain, plainHost } from "../settings.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** A bare `WebFetch` that allows names no host, and would open the whole network to every script. */
export function hostRules(pi: ExtensionAPI): PermissionRuleInfo[] {
  const all = pi.getPermissionRules().filter(({ rule }) => /^webfetch\b/i.test(rule));
  const named = all.filter(({ rule }) => /\(\s*domain:/i.test(rule));
  // A bare one that denies or asks beats the rules that allow, as it does for `web_fetch`.
  const isClosed = all.some((each) => each.decision !== "allow" && !named.includes(each));
  return named.filter(({ decision }) => !isClosed || decision !== "allow");
}

/** The hosts that a command may reach. The rules are read at each connection, so an "always" counts at once. */
export class Hosts {
  readonly #pi: ExtensionAPI;
  readonly #domains: readonly Domain[];

  constructor(pi: ExtensionAPI, domains: readonly Domain[]) {
    this.#pi = pi;
    this.#domains = domains;
  }

  /** Without `port`, whether every port is open. */
  async allows(name: string, port?: number): Promise<boolean> {
    const host = plainHost(isIPv6(name) ? `[${name}]` : name);
    if (!host) return false;
    const call = { effects: { fetches: [`http://${host}/`] } };
    let isListed = this.#domains.some(
      (each) => (each.port === undefined || each.port === port) && matchesWildcard(each.host.split("*"), host),
    );
    for (const { rule, decision } of hostRules(this.#pi)) {
      if (!(await this.#pi.matchesPermissionRule(rule, call))) continue;
      if (decision !== "allow") return false;
      isListed = true;
    }
    return isListed;
  }

  /**
   * A command has a loopback of its own, where its tests start their servers. A listed port of the real one is carried
   * into it. A name that is listed with no port goes to the proxy instead.
   */
  async loopback(): Promise<{ ownNames: string[]; carried: Domain[] }> {
    const ownNames: string[] = [];
    for (const name of LOOPBACK) if (!(await this.allows(name))) ownNames.push(name.replace(/[[\]]/g, ""));
    return { ownNames, carried: this.#domains.filter(({ host, port }) => port && LOOPBACK.includes(host)) };
  }
}
