// A route, and not Next's `manifest.ts`, which would add work to the rendering of every page.
import type { MetadataRoute } from "next";
import { iconUrl } from "@/app/_lib/identity";
import { PALETTE } from "@/lib/site/look/palette";
import { site } from "@/lib/site/site";

export const dynamic = "force-dynamic";

const ICONS = [
  { file: "192.png", sizes: "192x192", purpose: "any" },
  { file: "512.png", sizes: "512x512", purpose: "any" },
  { file: "maskable.png", sizes: "512x512", purpose: "maskable" },
] as const;

export async function GET(): Promise<Response> {
  const settings = await site.read();
  const manifest: MetadataRoute.Manifest = {
    id: "/",
    name: settings.name,
    description: settings.description || undefined,
    start_url: "/",
    scope: "/",
    display: "standalone",
    background_color: PALETTE.paper[0],
    theme_color: PALETTE.card[0],
    icons: ICONS.map(({ file, ...icon }) => ({
      src: iconUrl(settings, file),
      ...icon,
      type: "image/png",
    })),
  };
  // A phone may ask for it with every page.
  const headers = { "content-type": "application/manifest+json", "cache-control": "max-age=3600" };
  return Response.json(manifest, { headers });
}
