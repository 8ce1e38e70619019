import { z } from "zod";
import { Refusal } from "@/lib/platform/errors";
import { setting } from "@/lib/platform/postgres/settings";
import { siteDigest } from "@/lib/platform/process/digest";
import { runtime } from "@/lib/platform/process/runtime";
import type { Locale } from "@/lib/platform/requests/locale";
import { site } from "../site";
import { canSendMail, sendWithReceipt, type Receipt } from "./send-mail";
import { WORDS } from "./words";

export const receiptSchema = z.object({
  outcome: z.enum(["sent", "bad_mailbox", "refused", "server_down"]),
  answer: z.string().describe("The mail server's last reply, or else why it gave none."),
});

/** Which mail settings last passed the test. They hold a password, so only their digest is kept. */
const passed = setting<{ digest: string }>("test-mail");

const digestOfSettings = (): string =>
  siteDigest("test-mail", JSON.stringify(runtime().config.mail ?? null));

export async function sendTestMail(to: string, locale: Locale): Promise<Receipt> {
  if (!canSendMail()) {
    const message = "This site has no mail server. Set DOGEAR_SMTP_URL and DOGEAR_SMTP_FROM.";
    throw new Refusal("conflict", message, { detail: "no_mail_server" });
  }
  const words = WORDS[locale];
  const subject = words.test((await site.read()).name);
  return sendWithReceipt({ to, subject, text: words.testText(runtime().config.url) });
}

/** A bad mailbox says nothing about the server. */
export async function recordTestMail({ outcome }: Receipt): Promise<void> {
  if (outcome === "sent") await passed.write({ digest: digestOfSettings() });
  else if (outcome !== "bad_mailbox") await passed.take();
}

/** Whether the mail server that is set now accepted the last test mail. */
export const hasPassedTestMail = async (): Promise<boolean> =>
  (await passed.read())?.digest === digestOfSettings();
