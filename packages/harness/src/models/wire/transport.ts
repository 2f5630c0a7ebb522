/** Node's `fetch` gives up on a server that has been silent for this long. */
export const FETCH_SILENCE_MS = 300_000;

/** `fetch` with no clock of its own, for a request that ours bounds. It goes through the proxy all the same. */
export function patient(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const { getGlobalDispatcher } = await import("undici");
    const dispatcher = getGlobalDispatcher().compose(
      (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
    );
    return send(url, { ...init, dispatcher: dispatcher as unknown as RequestInit["dispatcher"] });
  };
}
