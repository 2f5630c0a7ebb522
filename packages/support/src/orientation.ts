const ORIENTATION_TAG = 0x0112;
const ENTRY_BYTES = 12;

/** A photo's EXIF orientation, from 1 to 8. Cameras store the pixels as the sensor lay, and a scaled copy has no EXIF. */
export function orientationOf(bytes: Uint8Array): number {
  const start = Buffer.from(bytes.subarray(0, 65_536)).indexOf("Exif\0\0");
  if (start === -1) return 1;
  const tiff = new DataView(bytes.buffer, bytes.byteOffset + start + 6);
  try {
    const isLittleEndian = tiff.getUint16(0) === 0x4949;
    const directory = tiff.getUint32(4, isLittleEndian);
    for (let index = 0; index < tiff.getUint16(directory, isLittleEndian); index++) {
      const entry = directory + 2 + index * ENTRY_BYTES;
      if (tiff.getUint16(entry, isLittleEndian) === ORIENTATION_TAG) return tiff.getUint16(entry + 8, isLittleEndian);
    }
  } catch {
    // The directory points past the end.
  }
  return 1;
}

/** Turns and mirrors RGBA pixels as `orientation` says. */
export function upright(
  pixels: Uint8Array,
  width: number,
  height: number,
  orientation: number,
): { pixels: Uint8Array; width: number; height: number } {
  if (orientation < 2 || orientation > 8) return { pixels, width, height };
  const isTransposed = orientation > 4;
  const mirrorsX = [2, 3, 7, 8].includes(orientation);
  const mirrorsY = [3, 4, 6, 7].includes(orientation);
  const from = new Uint32Array(pixels.buffer, pixels.byteOffset, width * height);
  const to = new Uint32Array(from.length);
  for (const [index, pixel] of from.entries()) {
    const x = mirrorsX ? width - 1 - (index % width) : index % width;
    const y = mirrorsY ? height - 1 - Math.floor(index / width) : Math.floor(index / width);
    to[isTransposed ? x * height + y : y * width + x] = pixel;
  }
  return {
    pixels: new Uint8Array(to.buffer),
    width: isTransposed ? height : width,
    height: isTransposed ? width : height,
  };
}
