import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { shortCount } from "../../platform/ui/formats";

export function UnreadCount({ count = 0 }: { count: number | undefined }): ReactNode {
  const [t, locale] = [useTranslations("forums"), useLocale()];
  if (count === 0) return null;
  return (
    <b role="img" aria-label={t("unread", { count })} className="count">
      {shortCount(count, locale)}
    </b>
  );
}
