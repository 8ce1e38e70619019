import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { Member } from "@/lib/accounts/viewer";
import { DAY_MS } from "@/lib/platform/time";
import { Button } from "../platform/ui/button";
import { Field } from "../platform/ui/field";
import { Choice } from "../platform/ui/fields";
import { Form, type Fields } from "../platform/ui/form";

const DAYS = [1, 3, 7, 14, 30, 90, 365];
const [UNCHANGED, NO_END] = ["unchanged", "none"];

interface SuspendButtonProps {
  account: Member;
  suspend(terms: { reason?: string; until?: string }): Promise<void>;
}

/** Suspends an account, or changes the reason or the end of its suspension. It belongs in `Actions`. */
export function SuspendButton({ account, suspend }: SuspendButtonProps): ReactNode {
  const t = useTranslations("moderation");
  const [isOpen, setOpen] = useState(false);
  const { status, suspendedFor, suspendedUntil } = account;
  const verb = t(status === "suspended" ? "changeSuspension" : "suspend");
  if (!isOpen) {
    return (
      <Button look="outline" onClick={() => setOpen(true)}>
        {verb}
      </Button>
    );
  }

  function endOf(length = NO_END): string | undefined {
    if (length === UNCHANGED) return suspendedUntil ?? undefined;
    return length === NO_END
      ? undefined
      : new Date(Date.now() + Number(length) * DAY_MS).toISOString();
  }
  const submit = ({ reason, length }: Fields): Promise<void> =>
    suspend({ reason, until: endOf(length) });
  const lengths = {
    ...Object.fromEntries(DAYS.map((count) => [count, t("days", { count })])),
    [NO_END]: t("noEnd"),
    ...(suspendedUntil && { [UNCHANGED]: t("sameEnd") }),
  };
  const first = suspendedUntil ? UNCHANGED : status === "active" ? "7" : NO_END;
  return (
    <div className="w-full">
      <Form {...{ verb, submit }} onCancel={() => setOpen(false)}>
        <Field
          label={t("whyOptional")}
          name="reason"
          defaultValue={suspendedFor ?? ""}
          autoComplete="off"
          autoFocus
        />
        {status !== "pending" && (
          <Choice label={t("length")} name="length" options={lengths} defaultValue={first} />
        )}
      </Form>
    </div>
  );
}
