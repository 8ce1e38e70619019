import contentDisposition from "content-disposition";
import { authenticate } from "@/lib/accounts/authenticate";
import { Refusal } from "@/lib/platform/errors";
import { files } from "@/lib/platform/storage/files";
import { isFileShownTo, isPublicFile } from "./file-uses";
import { downloadName, extensionOf, FORMATS } from "./formats";

/** A browser may keep a public file for good. A shared cache must ask again, so that a takedown reaches it. */
const PUBLIC = "public, max-age=31536000, s-maxage=300, immutable";
const PRIVATE = "private, no-store";

export async function serveMedia(
  { headers, url }: { headers: Headers; url: string },
  name: string,
): Promise<Response> {
  const extension = extensionOf(name);
  const isOpen = extension !== undefined && (await isPublicFile(name));
  if (!extension || !(isOpen || (await isFileShownTo(await authenticate(headers), name))))
    throw noSuchFile();

  const etag = `"${name}"`;
  const own = new Headers({
    etag,
    "cache-control": isOpen ? PUBLIC : PRIVATE,
    "content-type": FORMATS[extension].type,
    "accept-ranges": "bytes",
    "x-content-type-options": "nosniff",
  });
  // A browser saves a download. One that shows it anyway does so apart from this origin, and without scripts.
  if (FORMATS[extension].kind === "file") {
    const savedAs = downloadName(new URL(url).searchParams.get("name"), extension);
    own.set("content-disposition", contentDisposition(savedAs));
    own.set("content-security-policy", "sandbox; default-src 'none'");
  }
  if (headers.get("if-none-match")?.includes(etag)) {
    return new Response(null, { status: 304, headers: own });
  }

  const stored = await files().get(name, headers.get("range"));
  if (!stored.ok) await stored.body?.cancel();
  if (stored.status === 404) throw noSuchFile();
  for (const header of stored.ok ? ["content-range", "content-length"] : ["content-range"]) {
    const value = stored.headers.get(header);
    if (value) own.set(header, value);
  }
  if (!stored.ok) own.set("cache-control", PRIVATE);
  return new Response(stored.ok ? stored.body : null, { status: stored.status, headers: own });
}

const noSuchFile = (): Refusal => new Refusal("not_found", "No such file.");
