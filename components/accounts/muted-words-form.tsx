"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_MUTED_WORDS, MAX_WORD_CHARACTERS } from "@/lib/platform/limits";
import { api } from "../platform/api/client";
import { ChangesForm } from "../platform/ui/changes-form";
import { TextArea } from "../platform/ui/fields";

export function MutedWordsForm({ words }: { words: string[] }): ReactNode {
  const t = useTranslations();
  const limits = { max: MAX_MUTED_WORDS, maxWord: MAX_WORD_CHARACTERS };
  return (
    <ChangesForm
      verb={t("mutedWords.save")}
      done={t("admin.saved")}
      refusals={{ invalid_request: t("mutedWords.wrong", limits) }}
      stored={{ words }}
      read={({ lines = "" }) => ({ words: lines.split("\n").flatMap((word) => word.trim() || []) })}
      save={(body) => api("PUT", "/me/muted-words", { body })}
    >
      <TextArea
        label={t("mutedWords.label")}
        hint={t("mutedWords.hint")}
        name="lines"
        rows={4}
        defaultValue={words.join("\n")}
      />
    </ChangesForm>
  );
}
