// Small files, good and bad, made on the spot.
import { randomBytes, randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp, { type Sharp } from "sharp";
import type { MediaView } from "@/lib/content/media/view";
import type { Client } from "./client";

/** In a colour of its own, so that no two tests share a file. */
export function picture(width = 40, height = 30): Sharp {
  const background = { r: randomInt(256), g: randomInt(256), b: randomInt(256) };
  return sharp({ create: { width, height, channels: 3, background } });
}

/** A PNG of a hundred bytes whose header claims 900 megapixels. */
export async function pixelBomb(): Promise<Buffer> {
  const png = await picture(1, 1).png().toBuffer();
  png.writeUInt32BE(30_000, 16);
  png.writeUInt32BE(30_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

export const SCRIPTED_SVG = Buffer.from(
  '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
);

/** Only the start of a video, which is enough for the site to take it. */
export const VIDEOS = {
  mp4: () => Buffer.concat([Buffer.from("\0\0\0\x18ftypisom\0\0\0\0isommp41"), randomBytes(5000)]),
  webm: () => Buffer.concat([Buffer.from("1a45dfa3874282847765626d", "hex"), randomBytes(5000)]),
};

export const sampleFile = (name: string): Buffer =>
  readFileSync(join(import.meta.dirname, "files", name));

export async function upload(owner: Client, file?: Buffer): Promise<MediaView> {
  const body = file ?? (await picture().png().toBuffer());
  return (await owner.send<{ media: MediaView }>("POST", "/media", body)).media;
}
