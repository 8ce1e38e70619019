"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { CODE_MINUTES } from "@/lib/platform/limits";
import type { Ways } from "@/lib/sign-in/ways";
import { api } from "../platform/api/client";
import { Button, TEXT_ACTION } from "../platform/ui/button";
import { Field } from "../platform/ui/field";
import { Form, Problem, type Fields } from "../platform/ui/form";
import { useSubmit } from "../platform/ui/use-submit";

interface CodeFormProps {
  ways: Ways;
  /** The kind of address to ask for. Without it, every kind that the site sends codes to. */
  kind?: "email" | "phone";
  verb: string;
  /** Receives the address, the code, and the values of any fields among `children`. */
  submit(fields: Fields): Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

const INPUT_TYPES = { email: "email", phone: "tel", either: "text" };

const sendCode = (address: string): Promise<void> =>
  api("POST", "/auth/codes", { body: { address } });

/** Asks for an address, and then for the code that was sent there. */
export function CodeForm({
  ways,
  kind = ways.codes.length === 1 ? ways.codes[0] : undefined,
  onCancel,
  ...proving
}: CodeFormProps): ReactNode {
  const t = useTranslations("signIn");
  const [address, setAddress] = useState("");
  const [isSent, setSent] = useState(false);
  if (isSent)
    return <CodeEntry {...{ ways, address, onCancel, ...proving }} onBack={() => setSent(false)} />;

  return (
    <Form
      verb={t("sendCode")}
      submit={() => sendCode(address).then(() => setSent(true))}
      onCancel={onCancel}
      tools={
        // This skips to entering the code, because a phone may reload the page while its owner reads their mail.
        <Button look="quiet" disabled={address.trim() === ""} onClick={() => setSent(true)}>
          {t("haveCode")}
        </Button>
      }
    >
      <Field
        label={t(`address.${kind ?? "either"}`)}
        hint={kind === "email" ? undefined : t("phoneHint")}
        type={INPUT_TYPES[kind ?? "either"]}
        value={address}
        onChange={({ target }) => setAddress(target.value)}
        autoComplete={kind === "phone" ? "tel" : "email"}
        autoCapitalize="none"
        autoFocus={onCancel !== undefined}
        spellCheck={false}
        required
      />
    </Form>
  );
}

type CodeEntryProps = CodeFormProps & { address: string; onBack(): void };

function CodeEntry({
  ways,
  address,
  verb,
  submit,
  onCancel,
  onBack,
  children,
}: CodeEntryProps): ReactNode {
  const t = useTranslations("signIn");
  const resending = useSubmit(() => sendCode(address));
  const isDelivered = address.normalize("NFKC").includes("@") ? ways.sendsMail : ways.sendsSms;
  return (
    <div className="space-y-3">
      <p role="status" className="text-sm wrap-anywhere">
        {t(isDelivered ? "sent" : "logged", { address, minutes: CODE_MINUTES })}{" "}
        {resending.isSuccess && t("resent")}
      </p>
      <Form verb={verb} submit={(fields) => submit({ ...fields, address })} onCancel={onCancel}>
        <Field
          label={t("code")}
          name="code"
          inputMode="numeric"
          autoComplete="one-time-code"
          autoFocus
          required
        />
        {children}
      </Form>
      <div className="flex gap-4">
        <button
          type="button"
          className={TEXT_ACTION}
          disabled={resending.isPending}
          onClick={() => resending.mutate()}
        >
          {t("resend")}
        </button>
        <button type="button" className={TEXT_ACTION} onClick={onBack}>
          {t("otherAddress")}
        </button>
      </div>
      <Problem error={resending.error} />
    </div>
  );
}
