import { createTransport } from "nodemailer";
import { messageOf } from "@/lib/platform/errors";
import { configState, runtime } from "@/lib/platform/process/runtime";
import { reportFailure, reportSuccess, type Service } from "@/lib/platform/services/reports";
import { site } from "@/lib/site/site";
import { classifyFailure, type MailFailure } from "./failures";

const TIMEOUT_MS = 10_000;
const MAIL: Service = { kind: "mail" };

/** Plain text only, so nothing that a user wrote can be markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** Where a mail program may POST to stop these. */
  unsubscribeUrl?: string;
}

const transport = configState("mail", () =>
  createTransport({
    url: runtime().config.mail?.url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  }),
);

export const canSendMail = (): boolean => runtime().config.mail !== undefined;

export interface Receipt {
  outcome: "sent" | MailFailure;
  /** The mail server's last reply, or else why it gave none. */
  answer: string;
}

export const sendMail = async (mail: Mail): Promise<Receipt["outcome"]> =>
  (await sendWithReceipt(mail)).outcome;

/** Every failure but a bad mailbox is reported to the admin. */
export async function sendWithReceipt({ unsubscribeUrl, ...mail }: Mail): Promise<Receipt> {
  const address = runtime().config.mail?.from;
  if (!address) throw new Error("DOGEAR_SMTP_URL is not set.");
  const unsubscribe = unsubscribeUrl && {
    "List-Unsubscribe": `<${unsubscribeUrl}>`,
    "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
  };
  const from = { name: (await site.read()).name, address };
  const headers = { "Auto-Submitted": "auto-generated", ...unsubscribe };
  try {
    const { response = "" } = await transport().sendMail({ ...mail, from, headers });
    reportSuccess(MAIL);
    return { outcome: "sent", answer: response };
  } catch (error) {
    const failure = classifyFailure(error);
    if (failure !== "bad_mailbox") reportFailure(MAIL, error);
    const { response = messageOf(error) } = Object(error) as { response?: string };
    return { outcome: failure, answer: response };
  }
}
