import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Field } from "../platform/ui/field";

/** The field `thread`, which takes a thread's link or its id. */
export function ThreadLinkField({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  const t = useTranslations("moderation");
  return (
    <Field
      label={t("toThread")}
      hint={t("toThreadHint")}
      name="thread"
      autoComplete="off"
      autoFocus={autoFocus}
      required
    />
  );
}

export const threadIdIn = (typed = ""): string => /\/t\/(\d+)/.exec(typed)?.[1] ?? typed.trim();
