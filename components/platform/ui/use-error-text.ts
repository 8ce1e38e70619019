import { useTranslations } from "next-intl";
import { fieldOf, isRefusal } from "@/lib/platform/errors";
import * as limits from "@/lib/platform/limits";
import type messages from "@/locales/en.json";

const LIMITS = {
  maxBody: limits.MAX_POST_CHARACTERS,
  maxTitle: limits.MAX_TITLE_CHARACTERS,
  maxHandle: limits.MAX_HANDLE_CHARACTERS,
  minPassword: limits.MIN_PASSWORD_CHARACTERS,
  maxPassword: limits.MAX_PASSWORD_CHARACTERS,
  codeDigits: limits.CODE_DIGITS,
  maxName: limits.MAX_NAME_CHARACTERS,
  maxBio: limits.MAX_BIO_CHARACTERS,
  maxLinks: limits.MAX_PROFILE_LINKS,
  maxSlug: limits.MAX_SLUG_CHARACTERS,
  maxDescription: limits.MAX_DESCRIPTION_CHARACTERS,
  maxReason: limits.MAX_REASON_CHARACTERS,
  maxWords: limits.MAX_LISTED_WORDS,
  maxWord: limits.MAX_WORD_CHARACTERS,
  maxOthers: limits.MAX_CONVERSATION_MEMBERS - 1,
  maxFiles: limits.MAX_FILES,
  maxImage: limits.MAX_IMAGE_BYTES / 2 ** 20,
  maxVideo: limits.MAX_VIDEO_BYTES / 2 ** 20,
  maxPixels: limits.MAX_IMAGE_PIXELS / 1e6,
};

/** The API's messages are in English. This picks a translated one by the error's detail, field or code. */
export function useErrorText(): (error: Error) => string {
  const t = useTranslations();
  return (error) => {
    if (!isRefusal(error)) return t("errors.internal");
    const detail = `details.${error.detail as keyof typeof messages.details}` as const;
    if (t.has(detail)) return t(detail, LIMITS);
    if (error.code === "rate_limited" && error.retryAfterSeconds && error.retryAfterSeconds > 60)
      return t("errors.wait", { minutes: Math.ceil(error.retryAfterSeconds / 60) });
    const rule = `fields.${fieldOf(error) as keyof typeof messages.fields}` as const;
    return error.code === "invalid_request" && t.has(rule)
      ? t(rule, LIMITS)
      : t(`errors.${error.code}`);
  };
}
