import { headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import en from "@/components/messages/en.json";
import zh from "@/components/messages/zh.json";
import { localeOf, type Locale } from "@/lib/platform/locale";

const MESSAGES = { en, "zh-CN": zh satisfies typeof en };

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}

export default getRequestConfig(async () => {
  const locale = localeOf(await headers());
  return { locale, messages: MESSAGES[locale], timeZone: "UTC" };
});
