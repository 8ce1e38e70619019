"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_QUERY_CHARACTERS, MAX_QUERY_TERMS } from "@/lib/platform/limits";
import { Button } from "../../platform/ui/button";
import { INPUT } from "../../platform/ui/field";
import { HiddenFields } from "../../platform/ui/hidden-fields";
import type { Scope } from "./search-box";

interface SearchFormProps {
  q: string;
  scope: Scope;
  isWrong: boolean;
}

export function SearchForm({ q, scope, isWrong }: SearchFormProps): ReactNode {
  const t = useTranslations("search");
  const limits = { characters: MAX_QUERY_CHARACTERS, terms: MAX_QUERY_TERMS };
  return (
    <form role="search" action="/search" className="bleed space-y-2 border-b border-line py-4">
      <div className="flex items-center gap-2">
        <input
          type="search"
          name="q"
          required
          defaultValue={q}
          autoFocus={q === ""}
          aria-label={t("words")}
          className={INPUT}
        />
        <Button type="submit" className="h-10.5">
          {t("title")}
        </Button>
      </div>
      <HiddenFields values={scope} />
      <p role={isWrong ? "alert" : undefined} className="text-detail text-muted">
        {isWrong ? t("wrong", limits) : t("hint")}
      </p>
    </form>
  );
}
