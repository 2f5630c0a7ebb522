/** The version of pi-host, which all of its packages share. */
export const VERSION: string = "0.3.0-dev";
