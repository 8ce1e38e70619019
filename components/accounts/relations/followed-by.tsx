import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Mutuals } from "@/lib/accounts/relations/closeness";

export function FollowedBy({ mutuals: { count, accounts } }: { mutuals: Mutuals }): ReactNode {
  const t = useTranslations("follows");
  const locale = useLocale();
  if (count === 0) return null;
  const names = new Intl.ListFormat(locale, {
    style: count > accounts.length ? "narrow" : "long",
  }).format(accounts.map(({ name }) => name));
  return (
    <p className="wrap-anywhere">{t("followedBy", { names, others: count - accounts.length })}</p>
  );
}
