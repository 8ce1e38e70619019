// A route, and not Next's `manifest.ts`, which would add work to the rendering of every page.
import type { MetadataRoute } from "next";
import { PALETTE } from "@/app/_lib/palette";
import { site } from "@/lib/site/site";

export const dynamic = "force-dynamic";

const ICONS = [
  { src: "/icons/192.png", sizes: "192x192", purpose: "any" },
  { src: "/icons/512.png", sizes: "512x512", purpose: "any" },
  { src: "/icons/maskable.png", sizes: "512x512", purpose: "maskable" },
] as const;

export async function GET(): Promise<Response> {
  const manifest: MetadataRoute.Manifest = {
    id: "/",
    name: (await site.read()).name,
    start_url: "/",
    scope: "/",
    display: "standalone",
    background_color: PALETTE.paper[0],
    theme_color: PALETTE.card[0],
    icons: ICONS.map((icon) => ({ ...icon, type: "image/png" })),
  };
  // A phone may ask for it with every page.
  const headers = { "content-type": "application/manifest+json", "cache-control": "max-age=3600" };
  return Response.json(manifest, { headers });
}
