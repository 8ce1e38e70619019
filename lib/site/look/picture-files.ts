// The files of the logo and the icon. They are small and belong to no account, so the database holds them, and
// not the media store.
import { setting, type Setting } from "@/lib/platform/postgres/settings";
import { site, type PictureFacts } from "../site";

export const SITE_PICTURES = ["logo", "icon"] as const;
export type SitePicture = (typeof SITE_PICTURES)[number];

/** A picture's own file is named after it. The others are drawn from that one. */
const FILES = {
  logo: ["logo.webp"],
  icon: ["icon.webp", "favicon.png", "192.png", "512.png", "maskable.png", "apple-touch.png"],
} as const;
export type PictureFile = (typeof FILES)[SitePicture][number];

export interface DrawnPicture extends PictureFacts {
  files: Partial<Record<PictureFile, Uint8Array>>;
}

const storedFile = (name: PictureFile): Setting<{ digest: string; base64: string }> =>
  setting(`site-picture:${name}`);

export const versionOf = (digest: string): string => digest.slice(0, 12);

/** The address changes with the picture, so a browser may keep the file for good. */
export const pictureUrl = (name: PictureFile, { digest }: PictureFacts): string =>
  `/icons/site/${name}?v=${versionOf(digest)}`;

export const isPictureFile = (name: string): name is PictureFile =>
  Object.values(FILES).some((names) => names.some((known) => known === name));

/** `digest` is that of the picture that the file was drawn from. */
export async function readPictureFile(
  name: PictureFile,
): Promise<{ digest: string; bytes: Buffer<ArrayBuffer> } | undefined> {
  const stored = await storedFile(name).read();
  return stored && { digest: stored.digest, bytes: Buffer.from(stored.base64, "base64") };
}

/** Replaces the picture, or removes it if `drawn` is null. `alongside` runs in the same transaction. */
export async function storePicture(
  picture: SitePicture,
  drawn: DrawnPicture | null,
  alongside?: () => Promise<void>,
): Promise<void> {
  const facts = drawn && { digest: drawn.digest, width: drawn.width, height: drawn.height };
  await site.change({ [picture]: facts }, async () => {
    for (const name of FILES[picture]) {
      const [file, bytes] = [storedFile(name), drawn?.files[name]];
      if (!drawn || !bytes) await file.take();
      else
        await file.write({ digest: drawn.digest, base64: Buffer.from(bytes).toString("base64") });
    }
    await alongside?.();
  });
}
