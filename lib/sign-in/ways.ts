import { isIP } from "node:net";
import { z } from "zod";
import { SHARED_SETTING } from "@/lib/accounts/shared-account";
import { setting } from "@/lib/platform/postgres/settings";
import { runtime } from "@/lib/platform/process/runtime";
import { canSendMail } from "@/lib/site/mail/send-mail";

export const waysSchema = z.object({
  providers: z.array(z.object({ id: z.string(), name: z.string() })),
  sendsMail: z.boolean().describe("If not, a code for an e-mail address goes to the server's log."),
  sendsSms: z.boolean().describe("The same, for a phone number."),
  codes: z
    .array(z.enum(["email", "phone"]))
    .describe(
      "The kinds of address to offer a code for: those that it can be sent to. A demo offers both.",
    ),
  passkeys: z.boolean().describe("Whether browsers allow passkeys at this site's URL."),
});
export type Ways = z.output<typeof waysSchema>;

export async function getWays(): Promise<Ways> {
  const { providers, sms } = runtime().config;
  const sends = { email: canSendMail(), phone: sms !== undefined };
  const isDemo = (await setting(SHARED_SETTING).read()) !== undefined;
  return {
    providers: providers.map(({ id, name }) => ({ id, name })),
    sendsMail: sends.email,
    sendsSms: sends.phone,
    codes: (["email", "phone"] as const).filter((kind) => sends[kind] || isDemo),
    passkeys: canUsePasskeys(),
  };
}

/** WebAuthn needs a host name, and HTTPS everywhere but on localhost. */
export function canUsePasskeys(): boolean {
  const { protocol, hostname } = new URL(runtime().config.url);
  if (isIP(hostname) || hostname.startsWith("[")) return false;
  return protocol === "https:" || /(^|\.)localhost$/.test(hostname);
}
