// Draws the files of the site's logo and icon from an uploaded image.
import { hash } from "node:crypto";
import type { ResizeOptions } from "sharp";
import { Refusal } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import { APP_ICONS, drawIcon } from "@/lib/site/look/app-icons";
import type { DrawnPicture, PictureFile, SitePicture } from "@/lib/site/look/picture-files";
import { openImage, refuseAsBroken } from "./images";
import { inspect, type ReceivedFile } from "./inspect";

/** Neither is ever cropped. */
const SIZES: Record<SitePicture, ResizeOptions> = {
  logo: { width: 640, height: 128, fit: "inside", withoutEnlargement: true },
  icon: { width: 512, height: 512, fit: "contain", background: "transparent" },
};
const ICONS = { ...APP_ICONS, "favicon.png": { size: 96, margin: 0 } };

export const drawPictureTask: Task<{ path: string; picture: SitePicture }, DrawnPicture> = {
  name: "draw_site_picture",
  helper: "images",
  async run({ path, picture }) {
    const image = await openImage(path, false);
    // Lossless, so that edges stay sharp, and an export that is imported gives the same file.
    const encoder = image.autoOrient().resize(SIZES[picture]).webp({ lossless: true });
    const { data, info } = await encoder
      .toBuffer({ resolveWithObject: true })
      .catch(refuseAsBroken);
    const files: DrawnPicture["files"] = { [`${picture}.webp`]: new Uint8Array(data) };
    for (const [name, shape] of picture === "icon" ? Object.entries(ICONS) : [])
      files[name as PictureFile] = await drawIcon(data, shape);
    return { digest: hash("sha256", data), width: info.width, height: info.height, files };
  },
};

export async function drawPicture(picture: SitePicture, file: ReceivedFile): Promise<DrawnPicture> {
  if ((await inspect(file)) !== "webp") {
    const message = `The ${picture} must be an image.`;
    throw new Refusal("invalid_request", message, { detail: "picture_not_an_image" });
  }
  return runTask(drawPictureTask, { path: file.path, picture }, { owner: "site" });
}
