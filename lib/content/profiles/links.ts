import { z } from "zod";
import { MAX_PROFILE_LINK_CHARACTERS, MAX_PROFILE_LINKS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";
import { isWebAddress, withScheme } from "@/lib/platform/web-address";

const linkSchema = z
  .string()
  .overwrite(withScheme)
  .pipe(textUpTo(MAX_PROFILE_LINK_CHARACTERS).refine(isWebAddress, "must be an http(s) URL"));

export const linksSchema = z
  .array(linkSchema)
  .max(MAX_PROFILE_LINKS, `must be at most ${MAX_PROFILE_LINKS} links`)
  .overwrite((links) => [...new Set(links)])
  .describe("http(s) URLs. One without a scheme gets `https://`.");
