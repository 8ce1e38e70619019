import Negotiator from "negotiator";
import { WORDS_FILES } from "@/app/_lib/words-file";

/** A page from before an upgrade asks for a name that is gone. It gets today's file, which must then not be kept. */
export function GET({ url, headers }: Request): Response {
  const { pathname } = new URL(url);
  const [, file] =
    Object.entries(WORDS_FILES).find(([locale]) => pathname.startsWith(`/words/${locale}.`)) ?? [];
  if (!file) return new Response("No such file.", { status: 404 });

  const accepted = { "accept-encoding": headers.get("accept-encoding") ?? "" };
  const isGzipped = new Negotiator({ headers: accepted }).encoding(["gzip"]) !== undefined;
  return new Response(isGzipped ? file.gzipped : file.json, {
    headers: {
      "content-type": "application/json",
      "cache-control": pathname === file.path ? "public, max-age=31536000, immutable" : "no-store",
      vary: "accept-encoding",
      ...(isGzipped && { "content-encoding": "gzip" }),
    },
  });
}
