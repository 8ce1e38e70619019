"use client";

import { useLocale, useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Receipt } from "@/lib/site/mail/send-mail";
import { api } from "../../platform/api/client";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";

export function TestMailForm({ ownAddress }: { ownAddress: string | null }): ReactNode {
  const t = useTranslations("admin.testMail");
  const [locale, router] = [useLocale(), useRouter()];
  const [receipt, setReceipt] = useState<Receipt>();

  async function send({ to }: Fields): Promise<void> {
    setReceipt(undefined);
    setReceipt(await api<Receipt>("POST", "/site/test-mail", { body: { to, locale } }));
    router.refresh();
  }

  return (
    <>
      <Form verb={t("send")} refusals={{ invalid_request: t("badAddress") }} submit={send}>
        <Field label={t("to")} name="to" type="email" defaultValue={ownAddress ?? ""} required />
      </Form>
      <div role="status" className="space-y-2 text-sm">
        {receipt && (
          <>
            <p
              className={`font-semibold ${receipt.outcome === "sent" ? "text-sound" : "text-lost"}`}
            >
              {t(receipt.outcome)}
            </p>
            <p
              lang="en"
              className="rounded-lg bg-wash px-3 py-2 font-mono whitespace-pre-wrap wrap-anywhere"
            >
              {receipt.answer}
            </p>
          </>
        )}
      </div>
    </>
  );
}
