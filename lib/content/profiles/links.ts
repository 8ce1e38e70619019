import { z } from "zod";
import { MAX_PROFILE_LINK_CHARACTERS, MAX_PROFILE_LINKS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";

/** In "example.org:8080", what precedes the colon is a host. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

function withScheme(typed: string): string {
  const address = typed.trim();
  return SCHEME.test(address) ? address : `https://${address}`;
}

/** A user name is refused, because "https://bank.example@other.example" misleads. So are invisible characters. */
function isWebAddress(link: string): boolean {
  if (!/^https?:\/\/[^/@?#]+(?:[/?#]|$)/i.test(link) || /[\s\\\p{Cc}\p{Cf}]/u.test(link))
    return false;
  return URL.canParse(link);
}

const linkSchema = z
  .string()
  .overwrite(withScheme)
  .pipe(textUpTo(MAX_PROFILE_LINK_CHARACTERS).refine(isWebAddress, "must be an http(s) URL"));

export const linksSchema = z
  .array(linkSchema)
  .max(MAX_PROFILE_LINKS, `must be at most ${MAX_PROFILE_LINKS} links`)
  .overwrite((links) => [...new Set(links)])
  .describe("http(s) URLs. One without a scheme gets `https://`.");
