// The app's icons. They are drawn from `icon.svg` during the build, and served as files.
import { readFile } from "node:fs/promises";
import { PALETTE } from "@/app/_lib/palette";

export const dynamic = "force-static";
export const dynamicParams = false;

const [PAPER] = PALETTE.paper;

/** `margin` is the room on each side of the mark. Without a `background`, the icon is transparent. */
const ICONS: Record<string, { size: number; margin: number; background?: string }> = {
  "192.png": { size: 192, margin: 0 },
  "512.png": { size: 512, margin: 0 },
  // A launcher may cut away all but a circle of 80% of the width.
  "maskable.png": { size: 512, margin: 104, background: PAPER },
  // iOS fills what is transparent with black.
  "apple-touch.png": { size: 180, margin: 26, background: PAPER },
  // Android shows only its outline, in the status bar.
  "badge.png": { size: 96, margin: 0 },
};

export function generateStaticParams(): { name: string }[] {
  return Object.keys(ICONS).map((name) => ({ name }));
}

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  const icon = ICONS[(await params).name];
  if (!icon) return new Response(null, { status: 404 });
  const { size, margin, background } = icon;
  // Imported here, so that a running server does not load it for this route.
  const { default: sharp } = await import("sharp");
  const mark = sharp(await readFile("app/icon.svg")).resize(size - 2 * margin);
  if (background) {
    const margins = { top: margin, right: margin, bottom: margin, left: margin };
    mark.flatten({ background }).extend({ ...margins, background });
  }
  const headers = { "content-type": "image/png", "cache-control": "public, max-age=86400" };
  return new Response(new Uint8Array(await mark.png().toBuffer()), { headers });
}
