import { open } from "node:fs/promises";

const SNIFFED_BYTES = 8_000;

/** The image formats that every provider takes, by their first bytes in hexadecimal. */
const IMAGE_SIGNATURES: Readonly<Record<string, RegExp>> = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
};

export type FileType = { kind: "text" | "binary" } | { kind: "image"; mimeType: string };

/** Git's rule: a NUL byte near the start. */
export function looksBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

/** Goes by a file's first bytes, because its name may mislead. */
export async function fileTypeOf(path: string): Promise<FileType> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES)).finally(() => file.close());
  const head = buffer.subarray(0, bytesRead);
  const signature = head.toString("hex", 0, 12);
  const mimeType = Object.keys(IMAGE_SIGNATURES).find((type) => IMAGE_SIGNATURES[type]?.test(signature));
  return mimeType ? { kind: "image", mimeType } : { kind: looksBinary(head) ? "binary" : "text" };
}
