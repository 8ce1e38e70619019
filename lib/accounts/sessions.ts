import { isAPIError } from "better-auth/api";
import { z } from "zod";
import { found, Refusal } from "@/lib/platform/errors";
import { MAX_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";
import { handleSchema } from "./account";
import { auth } from "./auth";
import { findMemberOfUser } from "./authenticate";
import type { Member } from "./viewer";

export const signInSchema = z.strictObject({
  handle: handleSchema,
  password: textUpTo(MAX_PASSWORD_CHARACTERS),
});

/** The request's headers, and the answer's, which receive the session's cookie. */
export interface Exchange {
  request: { headers: Headers };
  responseHeaders: Headers;
}

export async function signIn(
  { handle, password }: z.output<typeof signInSchema>,
  exchange: Exchange,
): Promise<Member> {
  try {
    const { headers, response } = await auth().api.signInUsername({
      body: { username: handle, password },
      headers: exchange.request.headers,
      returnHeaders: true,
    });
    copyCookies(headers, exchange);
    return found(await findMemberOfUser(response.user.id), "account");
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    throw new Refusal("unauthenticated", "The handle or the password is wrong.");
  }
}

export async function signOut(exchange: Exchange): Promise<void> {
  const request = { headers: exchange.request.headers, returnHeaders: true } as const;
  copyCookies((await auth().api.signOut(request)).headers, exchange);
}

function copyCookies(from: Headers, { responseHeaders }: Exchange): void {
  for (const cookie of from.getSetCookie()) responseHeaders.append("set-cookie", cookie);
}
