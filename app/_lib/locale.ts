import { getRequestConfig } from "next-intl/server";
import { headers } from "next/headers";
import { localeOf, type Locale } from "@/lib/platform/requests/locale";
import { MESSAGES } from "@/locales/messages";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof MESSAGES.en;
  }
}

export default getRequestConfig(async () => {
  const locale = localeOf(await headers());
  return { locale, messages: MESSAGES[locale], timeZone: "UTC" };
});
