// Tells a member that a way to sign in has changed, so that they notice an intruder. It cannot be turned off.
import { and, eq, lt } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers, securityMails } from "@/db/schema/auth";
import { newId } from "@/lib/platform/ids/new-id";
import { enqueueSlow, type SlowJob } from "@/lib/platform/jobs/slow-job";
import { SECURITY_MAIL_DAYS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import type { Locale } from "@/lib/platform/requests/locale";
import { DAY_MS, MINUTE_MS } from "@/lib/platform/time";
import { SECURITY_WORDS, type SecurityChange } from "@/lib/site/mail/security-words";
import { canSendMail, sendMail } from "@/lib/site/mail/send-mail";
import { site } from "@/lib/site/site";

const RETRY_MS = 10 * MINUTE_MS;

/** The mail goes to the verified address that the user has now. To reach an old address, call this before changing it. */
export async function mailOfChange(userId: string, change: SecurityChange): Promise<void> {
  if (!canSendMail()) return;
  const [owner] = await db()
    .select({ handle: accounts.handle, to: authUsers.email, locale: authUsers.locale })
    .from(authUsers)
    .innerJoin(accounts, eq(accounts.userId, authUsers.id))
    .where(and(eq(authUsers.id, userId), eq(authUsers.emailVerified, true)));
  if (!owner) return;

  const words = SECURITY_WORDS[owner.locale as Locale];
  const [headline, { name }] = [words.headlines[change], await site.read()];
  const text = words.text(headline, {
    handle: owner.handle,
    site: name,
    time: new Date().toISOString().slice(0, 16).replace("T", " "),
    url: `${runtime().config.url}/settings/security`,
  });
  const mail = { id: newId(), to: owner.to, subject: `${headline} · ${name}`, text };
  await transaction(async () => {
    await tx().insert(securityMails).values(mail);
    await enqueueSlow(sendSecurityMail, [{ id: mail.id }]);
  });
}

export const sendSecurityMail: SlowJob = {
  name: "send_security_mail",
  atOnce: 1,
  async run(id) {
    const isThis = eq(securityMails.id, id);
    const [mail] = await db().select().from(securityMails).where(isThis);
    if (mail && canSendMail()) {
      const outcome = await sendMail({ to: mail.to, subject: mail.subject, text: mail.text });
      if (outcome !== "sent" && outcome !== "bad_mailbox") {
        const restMs = outcome === "server_down" ? MINUTE_MS : 0;
        return { runAt: new Date(Date.now() + RETRY_MS), restMs };
      }
    }
    await db().delete(securityMails).where(isThis);
    return "done";
  },
};

export async function giveUpOldMails(): Promise<void> {
  const oldest = new Date(Date.now() - SECURITY_MAIL_DAYS * DAY_MS);
  await db().delete(securityMails).where(lt(securityMails.createdAt, oldest));
}
