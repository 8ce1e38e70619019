// The app's icons. They are drawn from `icon.svg` during the build, and served as files.
import { readFile } from "node:fs/promises";
import { APP_ICONS, drawIcon, type IconShape } from "@/lib/site/look/app-icons";

export const dynamic = "force-static";
export const dynamicParams = false;

const ICONS: Record<string, IconShape> = {
  ...APP_ICONS,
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
  const headers = { "content-type": "image/png", "cache-control": "public, max-age=86400" };
  return new Response(await drawIcon(await readFile("app/icon.svg"), icon), { headers });
}
