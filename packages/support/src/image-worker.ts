import { parentPort, workerData } from "node:worker_threads";
import { PhotonImage, resize, SamplingFilter } from "@silvia-odwyer/photon-node";
import { orientationOf, upright } from "./orientation.ts";
import type { ScaledImage, ScaleJob } from "./scale-image.ts";

const JPEG_QUALITY = 80;
/** Text and lines stay sharp as PNG. Past this size it is a photo, which every later request would carry. */
const MAX_PNG_BYTES = 1_000_000;
const SHRINK = 0.7;

/** JPEG has no transparency, and what lies under it is mostly black, as is the text on it. */
function onWhite(image: PhotonImage): PhotonImage {
  const pixels = image.get_raw_pixels();
  for (let at = 0; at < pixels.length; at += 4) {
    const opacity = (pixels[at + 3] as number) / 255;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = 255 - (255 - (pixels[channel] as number)) * opacity;
    pixels[at + 3] = 255;
  }
  return new PhotonImage(pixels, image.get_width(), image.get_height());
}

function scale({ bytes, maxWidth, maxHeight, maxBytes }: ScaleJob): ScaledImage {
  const original = PhotonImage.new_from_byteslice(bytes);
  const orientation = orientationOf(bytes);
  const [widthLimit, heightLimit] = orientation > 4 ? [maxHeight, maxWidth] : [maxWidth, maxHeight];
  for (
    let factor = Math.min(1, widthLimit / original.get_width(), heightLimit / original.get_height());
    ;
    factor *= SHRINK
  ) {
    const side = (length: number): number => Math.max(1, Math.round(length * factor));
    const small = resize(original, side(original.get_width()), side(original.get_height()), SamplingFilter.CatmullRom);
    const { pixels, width, height } = upright(
      small.get_raw_pixels(),
      small.get_width(),
      small.get_height(),
      orientation,
    );
    const image = new PhotonImage(pixels, width, height);
    const png = image.get_bytes();
    if (png.length <= Math.min(maxBytes, MAX_PNG_BYTES)) return { bytes: png, mimeType: "image/png", width, height };
    const jpeg = onWhite(image).get_bytes_jpeg(JPEG_QUALITY);
    if (jpeg.length <= maxBytes || width * height === 1) return { bytes: jpeg, mimeType: "image/jpeg", width, height };
  }
}

parentPort?.postMessage(scale(workerData as ScaleJob));
