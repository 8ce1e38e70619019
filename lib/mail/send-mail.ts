import { createTransport } from "nodemailer";
import { processState, runtime } from "@/lib/platform/runtime";
import { site } from "@/lib/site/site";

const TIMEOUT_MS = 10_000;

/** Plain text only, so nothing that a user wrote can be markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** Where a mail program may POST to stop these. */
  unsubscribeUrl?: string;
}

const transport = processState("mail", () =>
  createTransport({
    url: runtime().config.mail?.url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  }),
);

export const canSendMail = (): boolean => runtime().config.mail !== undefined;

export async function sendMail({ unsubscribeUrl, ...mail }: Mail): Promise<void> {
  const address = runtime().config.mail?.from;
  if (!address) throw new Error("DOGEAR_SMTP_URL is not set.");
  const unsubscribe = unsubscribeUrl && {
    "List-Unsubscribe": `<${unsubscribeUrl}>`,
    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
  };
  await transport().sendMail({
    ...mail,
    from: { name: (await site.read()).name, address },
    headers: { "Auto-Submitted": "auto-generated", ...unsubscribe },
  });
}
