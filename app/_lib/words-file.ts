// The translations of one language, as a file that a browser fetches once and keeps.
import { hash } from "node:crypto";
import type { Locale } from "@/lib/platform/requests/locale";
import { MESSAGES } from "@/locales/messages";

interface WordsFile {
  /** It changes whenever the translations do. */
  path: string;
  json: string;
}

function fileOf(locale: Locale): WordsFile {
  const json = JSON.stringify(MESSAGES[locale]);
  const path = `/words/${locale}.${hash("sha256", json).slice(0, 12)}.json`;
  return { path, json };
}

export const WORDS_FILES = { en: fileOf("en"), "zh-CN": fileOf("zh-CN") };
