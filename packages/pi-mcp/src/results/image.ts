export interface Image {
  readonly type: string;
  readonly width: number;
  readonly height: number;
}

/** The formats that every provider takes, each with the test that its end is there. Other data may follow the end. */
const HAS_END: Readonly<Record<string, (bytes: Buffer) => boolean>> = {
  png: (bytes) => bytes.lastIndexOf("49454e44ae426082", undefined, "hex") >= 0,
  // An embedded thumbnail has an end of its own, before the last scan begins.
  jpeg: (bytes) => bytes.lastIndexOf("ffd9", undefined, "hex") > bytes.lastIndexOf("ffda", undefined, "hex"),
  gif: (bytes) => bytes.findLast((byte) => byte !== 0) === 0x3b && bytes[bytes.lastIndexOf(0x3b) - 1] === 0,
  webp: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
};

export function isModelFormat({ type }: Image): boolean {
  return type in HAS_END;
}

export function isCutShort({ type }: Image, bytes: Buffer): boolean {
  return HAS_END[type]?.(bytes) === false;
}

export async function measure(bytes: Buffer): Promise<Image | undefined> {
  const { imageDimensionsFromData } = await import("image-dimensions");
  try {
    return imageDimensionsFromData(new Uint8Array(bytes));
  } catch {
    return undefined;
  }
}
