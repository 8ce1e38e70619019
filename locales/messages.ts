import * as limits from "@/lib/platform/limits";
import en from "./en.json";
import zh from "./zh.json";

/** The figures that the messages about errors name. */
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
  maxPixels: limits.MAX_MEGAPIXELS.still,
  maxFile: limits.MAX_FILE_BYTES / 2 ** 20,
  maxOption: limits.MAX_OPTION_CHARACTERS,
};

export const MESSAGES = {
  en: { ...en, limits: LIMITS },
  "zh-CN": { ...(zh satisfies typeof en), limits: LIMITS },
};
