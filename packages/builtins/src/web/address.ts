/** Throws for anything but a plain http or https address. */
export function webAddress(given: string, base?: URL): URL {
  const url = URL.parse(given, base?.href);
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw new Error("Only http and https addresses can be fetched.");
  if (url.username || url.password) throw new Error("An address with a user name or a password cannot be fetched.");
  url.hash = "";
  return url;
}
