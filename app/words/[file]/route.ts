import { WORDS_FILES } from "@/app/_lib/words-file";

/** A page from before an upgrade asks for a name that is gone. It gets today's file, which must then not be kept. */
export function GET({ url }: Request): Response {
  const { pathname } = new URL(url);
  const [, file] =
    Object.entries(WORDS_FILES).find(([locale]) => pathname.startsWith(`/words/${locale}.`)) ?? [];
  if (!file) return new Response("No such file.", { status: 404 });
  return new Response(file.json, {
    headers: {
      "content-type": "application/json",
      "cache-control": pathname === file.path ? "public, max-age=31536000, immutable" : "no-store",
    },
  });
}
