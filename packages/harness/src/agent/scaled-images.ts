import type { Content, ImageContent } from "@pi-host/core";
import { isCutShort, measureImage, sniffImage } from "@pi-host/support/images";
import { bytesOf } from "./images.ts";
import type { AgentParts } from "./parts.ts";

type Parts = Pick<AgentParts, "limits"> & { readonly model: Pick<AgentParts["model"], "current"> };

/** For a model whose entry gives no limits. Every provider takes this, also with many images in a request. */
const DEFAULT_SIDE = 2_000;
const DEFAULT_BASE64_BYTES = 4.5 * 2 ** 20;
/** A small file can declare a vast image, and decoding takes four bytes a pixel. */
const MAX_DECODED_PIXELS = 50_000_000;

function boundsOf({ model, limits }: Parts): { maxWidth: number; maxHeight: number; maxBytes: number } {
  const {
    maxWidth = DEFAULT_SIDE,
    maxHeight = DEFAULT_SIDE,
    maxBytes = DEFAULT_BASE64_BYTES,
  } = model.current?.imageLimits ?? {};
  return {
    maxWidth: Math.min(maxWidth, limits.imagePixels),
    maxHeight: Math.min(maxHeight, limits.imagePixels),
    maxBytes: Math.floor(Math.min(maxBytes, limits.imageBytes) / 4) * 3,
  };
}

/** Whether this is an image that is too large for the model, and can be made smaller. */
export function needsScaling(part: Content, parts: Parts): boolean {
  if (part.type !== "image") return false;
  const bytes = bytesOf(part);
  const size = sniffImage(bytes) && !isCutShort(bytes) ? measureImage(bytes) : undefined;
  if (!size || size.width * size.height > MAX_DECODED_PIXELS) return false;
  const { maxWidth, maxHeight, maxBytes } = boundsOf(parts);
  return size.width > maxWidth || size.height > maxHeight || bytes.length > maxBytes;
}

async function scale(image: ImageContent, parts: Parts, signal: AbortSignal): Promise<[Content, Content]> {
  const { scaleImage } = await import("@pi-host/support/scale-image");
  const original = bytesOf(image);
  const { bytes, mimeType, width, height } = await scaleImage({ bytes: original, ...boundsOf(parts) }, signal);
  const sides = [measureImage(original)?.width ?? 0, measureImage(original)?.height ?? 0];
  // A photo may have been turned upright.
  const before = sides.sort((a, b) => (width < height ? a - b : b - a)).join(" x ");
  return [
    { type: "image", data: Buffer.from(bytes).toString("base64"), mimeType },
    { type: "text", text: `[The image has ${before} pixels, and is shown at ${width} x ${height}.]` },
  ];
}

/** Scales the images that are too large. It never rejects: one that fails is left to `withAcceptedImages`. */
export async function withScaledImages(
  content: Content[],
  parts: Parts,
  signal: AbortSignal,
  { saysSo = false }: { saysSo?: boolean } = {},
): Promise<Content[]> {
  if (!content.some((part) => needsScaling(part, parts))) return content;
  const fitted = content.map(async (part) => {
    if (part.type !== "image" || !needsScaling(part, parts)) return part;
    return scale(part, parts, signal).then(
      ([image, note]) => (saysSo ? [image, note] : image),
      () => part,
    );
  });
  return (await Promise.all(fitted)).flat();
}
