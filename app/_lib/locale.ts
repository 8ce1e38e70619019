import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import en from "@/components/messages/en.json";
import zh from "@/components/messages/zh.json";

const MESSAGES = { en, "zh-CN": zh satisfies typeof en };
type Locale = keyof typeof MESSAGES;

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: typeof en;
  }
}

/** The reader's own choice, or else the first of their browser's languages that Dogear has. */
export default getRequestConfig(async () => {
  const chosen = (await cookies()).get("locale")?.value;
  const wanted = `${chosen},${(await headers()).get("accept-language")}`;
  const locale: Locale = /\b(en|zh)\b/i.exec(wanted)?.[1]?.toLowerCase() === "zh" ? "zh-CN" : "en";
  return { locale, messages: MESSAGES[locale], timeZone: "UTC" };
});
