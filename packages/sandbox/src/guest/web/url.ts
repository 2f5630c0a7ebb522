// The engine's URL has no `searchParams` or `parse`, and its URLSearchParams starts only from a string.
const EngineParams = URLSearchParams;
const CHANGING: readonly PropertyKey[] = ["append", "delete", "set", "sort"];

function createParams(init?: unknown): URLSearchParams {
  if (typeof init !== "object" || init === null) return new EngineParams(String(init ?? ""));
  const params = new EngineParams();
  const pairs = Symbol.iterator in init ? (init as Iterable<unknown[]>) : Object.entries(init);
  for (const [name, value] of pairs) params.append(String(name), String(value));
  return params;
}

/** A live view: every use reads `url.search`, and every change writes it. */
function paramsOf(url: URL): URLSearchParams {
  return new Proxy(new EngineParams(), {
    get(_, key) {
      const member: unknown = Reflect.get(new EngineParams(url.search), key);
      if (typeof member !== "function") return member;
      return (...args: unknown[]) => {
        const params = new EngineParams(url.search);
        const result = member.apply(params, args);
        if (CHANGING.includes(key)) url.search = params.toString();
        return result;
      };
    },
  });
}

export function completeUrl(): void {
  globalThis.URLSearchParams = new Proxy(EngineParams, { construct: (_, [init]) => createParams(init) });
  URL.parse = (address, base) => (URL.canParse(address, base) ? new URL(address, base) : null);
  Object.defineProperty(URL.prototype, "searchParams", {
    get(this: URL) {
      return paramsOf(this);
    },
  });
}
