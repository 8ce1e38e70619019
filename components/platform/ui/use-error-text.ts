import { useMessages, useTranslations } from "next-intl";
import { fieldOf, isRefusal } from "@/lib/platform/errors";
import type messages from "@/locales/en.json";

/** The API's messages are in English. This picks a translated one by the error's detail, field or code. */
export function useErrorText(): (error: Error) => string {
  const t = useTranslations();
  const { limits } = useMessages();
  return (error) => {
    if (!isRefusal(error)) return t("errors.internal");
    const detail = `details.${error.detail as keyof typeof messages.details}` as const;
    if (t.has(detail)) return t(detail, limits);
    if (error.code === "rate_limited" && error.retryAfterSeconds && error.retryAfterSeconds > 60)
      return t("errors.wait", { minutes: Math.ceil(error.retryAfterSeconds / 60) });
    const rule = `fields.${fieldOf(error) as keyof typeof messages.fields}` as const;
    return error.code === "invalid_request" && t.has(rule)
      ? t(rule, limits)
      : t(`errors.${error.code}`);
  };
}
