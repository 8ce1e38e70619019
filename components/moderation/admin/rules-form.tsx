"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { RulesAnswer } from "@/lib/moderation/admin/change-settings";
import { api } from "../../platform/api/client";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Field } from "../../platform/ui/field";
import { TextArea } from "../../platform/ui/fields";
import type { Fields } from "../../platform/ui/form";
import { Secret } from "./secret";

const THRESHOLDS = ["firstPosts", "newHours", "followers", "reports", "views"] as const;

export function RulesForm({ rules, classifierSecret }: RulesAnswer): ReactNode {
  const t = useTranslations("admin");
  const read = ({ words = "", classifier, ...counts }: Fields): Partial<typeof rules> => ({
    ...Object.fromEntries(THRESHOLDS.map((name) => [name, Number(counts[name])])),
    words: words.split("\n").flatMap((word) => word.trim() || []),
    classifier: classifier?.trim() || null,
  });

  return (
    <ChangesForm
      verb={t("save")}
      done={t("saved")}
      stored={rules}
      read={read}
      save={(body) => api("PATCH", "/rules", { body })}
    >
      <TextArea
        label={t("words")}
        hint={t("wordsHint")}
        name="words"
        defaultValue={rules.words.join("\n")}
      />
      {THRESHOLDS.map((name) => (
        <Field
          key={name}
          label={t(name)}
          name={name}
          type="number"
          min={0}
          max={1e9}
          defaultValue={rules[name]}
        />
      ))}
      <Field
        label={t("classifier")}
        hint={t("classifierHint")}
        name="classifier"
        type="url"
        defaultValue={rules.classifier ?? ""}
      />
      <Secret value={classifierSecret} />
    </ChangesForm>
  );
}
