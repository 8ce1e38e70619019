import { useTranslations } from "next-intl";
import type messages from "@/components/messages/en.json";
import { fieldOf, isRefusal } from "@/lib/platform/errors";
import * as limits from "@/lib/platform/limits";

const LIMITS = {
  maxBody: limits.MAX_POST_CHARACTERS,
  maxTitle: limits.MAX_TITLE_CHARACTERS,
  maxHandle: limits.MAX_HANDLE_CHARACTERS,
  minPassword: limits.MIN_PASSWORD_CHARACTERS,
  maxPassword: limits.MAX_PASSWORD_CHARACTERS,
  maxName: limits.MAX_NAME_CHARACTERS,
  maxBio: limits.MAX_BIO_CHARACTERS,
  maxSlug: limits.MAX_SLUG_CHARACTERS,
  maxDescription: limits.MAX_DESCRIPTION_CHARACTERS,
};

/** The API speaks English to programs. A reader is told by the error's code and field, in their language. */
export function useErrorText(): (error: Error) => string {
  const t = useTranslations();
  return (error) => {
    if (!isRefusal(error)) return t("errors.internal");
    const rule = `fields.${fieldOf(error) as keyof typeof messages.fields}` as const;
    return error.code === "invalid_request" && t.has(rule)
      ? t(rule, LIMITS)
      : t(`errors.${error.code}`);
  };
}
