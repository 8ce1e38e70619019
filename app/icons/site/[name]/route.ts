// The site's own logo and icons. Anyone may have them, because the sign-in page shows them.
import { APP_ICONS } from "@/lib/site/look/app-icons";
import { isPictureFile, readPictureFile, versionOf } from "@/lib/site/look/picture-files";

export const dynamic = "force-dynamic";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ name: string }> },
): Promise<Response> {
  const { name } = await params;
  const file = isPictureFile(name) ? await readPictureFile(name) : undefined;
  if (!file) {
    // The service worker asks for an icon without knowing whether the site has its own.
    return Object.hasOwn(APP_ICONS, name)
      ? new Response(null, { status: 307, headers: { location: `/icons/${name}` } })
      : new Response(null, { status: 404 });
  }
  const isCurrent = new URL(request.url).searchParams.get("v") === versionOf(file.digest);
  const headers = {
    "content-type": name.endsWith(".png") ? "image/png" : "image/webp",
    "cache-control": isCurrent ? "public, max-age=31536000, immutable" : "public, max-age=300",
  };
  return new Response(file.bytes, { headers });
}
