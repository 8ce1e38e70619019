import type { Locale } from "@/lib/platform/requests/locale";
import { WORDS } from "@/lib/site/mail/words";
import type { NotificationView } from "./read-notifications";

/** A notification in one line, for mail and for a push. */
export function headlineOf({ kind, count, actors }: NotificationView, locale: Locale): string {
  const names = new Intl.ListFormat(locale).format(actors.map(({ handle }) => `@${handle}`));
  return WORDS[locale].notification[kind](names) + (count > 1 ? ` (${count})` : "");
}
