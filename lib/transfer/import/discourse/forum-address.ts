import { z } from "zod";
import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { httpUrl, textUpTo } from "@/lib/platform/validation";

/** People paste the address of whichever page they have open. */
const PAGE =
  /\/(latest|categories|top|new|unread|about|login|admin|tags?|[tcu])(\.json)?(\/.*)?$|\/+$/;

export const forumAddressSchema = textUpTo(MAX_URL_CHARACTERS)
  .trim()
  .pipe(httpUrl)
  .refine((url) => !URL.parse(url)?.username, "must not hold a user name or a password")
  .transform((written) => {
    const { origin, pathname } = new URL(written);
    return origin + pathname.replace(PAGE, "");
  });

/** Both go into a header. */
export const keyPartSchema = z
  .string()
  .trim()
  .regex(/^[!-~]{1,200}$/, "must be ASCII, without spaces");
export const DEFAULT_KEY_USER = "system";
