import { PALETTE } from "./palette";

const [PAPER] = PALETTE.paper;

/** `margin` is the room on each side of the mark. Without a `background`, the icon is transparent. */
export interface IconShape {
  size: number;
  margin: number;
  background?: string;
}

/** The icons that a phone asks for. Dogear's mark and a site's own icon are both drawn in these shapes. */
export const APP_ICONS = {
  "192.png": { size: 192, margin: 0 },
  "512.png": { size: 512, margin: 0 },
  // A launcher may cut away all but a circle of 80% of the width.
  "maskable.png": { size: 512, margin: 104, background: PAPER },
  // iOS fills what is transparent with black.
  "apple-touch.png": { size: 180, margin: 26, background: PAPER },
} satisfies Record<string, IconShape>;

export async function drawIcon(
  mark: Uint8Array,
  { size, margin, background }: IconShape,
): Promise<Uint8Array<ArrayBuffer>> {
  // Imported here, so that a running server does not load it.
  const { default: sharp } = await import("sharp");
  const icon = sharp(mark).resize(size - 2 * margin);
  if (background) {
    const margins = { top: margin, right: margin, bottom: margin, left: margin };
    icon.flatten({ background }).extend({ ...margins, background });
  }
  return new Uint8Array(await icon.png().toBuffer());
}
