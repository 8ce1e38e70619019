import { ANONYMOUS } from "@/lib/accounts/viewer";
import en from "@/components/messages/en.json";
import zh from "@/components/messages/zh.json";
import { THROTTLES } from "@/lib/http/throttle";
import { isRefusal } from "@/lib/platform/errors";
import { localeOf } from "@/lib/platform/locale";

/** The answer for someone who asks for pages too fast. It is plain text, since rendering is the cost. */
export async function throttlePage(headers: Pick<Headers, "get">): Promise<Response | undefined> {
  try {
    await THROTTLES.pages(ANONYMOUS, headers);
    return undefined;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const { errors } = localeOf(headers) === "en" ? en : zh;
    const retry = { "retry-after": String(error.retryAfterSeconds), "cache-control": "no-store" };
    return new Response(errors.rate_limited, { status: 429, headers: retry });
  }
}
