import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { emailSchema } from "@/lib/sign-in/addresses";
import { receiptSchema, recordTestMail, sendTestMail } from "@/lib/site/mail/test-mail";

export const POST = endpoint({
  summary: "Send a test mail, and report the mail server's answer",
  access: "admin",
  body: json(z.strictObject({ to: emailSchema, locale: z.enum(["en", "zh-CN"]).default("en") })),
  answer: receiptSchema,
  // A mail server may be slow, so no transaction is open meanwhile.
  prepare: (_admin, { to, locale }) => sendTestMail(to, locale),
  async handle({ prepared: receipt }) {
    await recordTestMail(receipt);
    return receipt;
  },
});
