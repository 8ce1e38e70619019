import { useTranslations } from "next-intl";
import type { Browser } from "@/lib/sign-in/devices";

export function useBrowserName(): (browser: Browser) => string {
  const t = useTranslations("security");
  return ({ browser, system }) => {
    const name = browser ?? t("unknownBrowser");
    return system ? t("browserOn", { browser: name, system }) : name;
  };
}
