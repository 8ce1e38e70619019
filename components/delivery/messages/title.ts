import { useLocale, useTranslations } from "next-intl";
import type { Viewer } from "@/lib/accounts/viewer";
import type { ConversationView } from "@/lib/delivery/messages/view";

/** A conversation's title is the names of its other members. */
export function useTitleOf({ members }: ConversationView, viewer: Viewer): string {
  const [t, locale] = [useTranslations("conversations"), useLocale()];
  const names = members.flatMap(({ account }) => (account.id === viewer.id ? [] : account.name));
  return names.length > 0 ? new Intl.ListFormat(locale).format(names) : t("alone");
}
