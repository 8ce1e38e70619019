"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { MAX_QUERY_CHARACTERS, MAX_QUERY_TERMS } from "@/lib/platform/limits";
import { Button } from "../../platform/ui/button";
import { Field, INPUT } from "../../platform/ui/field";
import { Checkbox, Choice } from "../../platform/ui/fields";
import { HiddenFields } from "../../platform/ui/hidden-fields";
import { Icon } from "../../platform/ui/icon";
import { NOTICE } from "../../platform/ui/notice";
import { AsYouType } from "./as-you-type";

export type Filters = Partial<
  Record<"forum" | "author" | "in" | "has" | "after" | "before", string>
>;

interface SearchFormProps {
  q: string;
  filters: Filters;
  /** What the form keeps without showing it. */
  kept: { thread?: string; order?: string };
  /** The names of the forums, by their slugs. */
  forums: Record<string, string>;
  /** The field that is wrong, if one is. */
  wrong: "q" | "forum" | "author" | "dates" | undefined;
}

export function SearchForm({ q, filters, kept, forums, wrong }: SearchFormProps): ReactNode {
  const t = useTranslations("search");
  const [typed, setTyped] = useState("");
  const limits = { characters: MAX_QUERY_CHARACTERS, terms: MAX_QUERY_TERMS };
  const { forum, author, after, before } = filters;
  return (
    <form role="search" action="/search" className="bleed space-y-2 border-b border-line py-4">
      <div className="flex items-center gap-2">
        <div className="group relative grow">
          <input
            type="search"
            name="q"
            dir="auto"
            required
            autoComplete="off"
            defaultValue={q}
            autoFocus={q === ""}
            aria-label={t("words")}
            onChange={({ target }) => setTyped(target.value)}
            className={INPUT}
          />
          {typed && <AsYouType typed={typed} />}
        </div>
        <Button type="submit" className="h-10.5">
          {t("title")}
        </Button>
      </div>
      <HiddenFields values={kept} />
      <p className="text-detail text-muted">{t("hint")}</p>
      <details open={Object.keys(filters).length > 0}>
        <summary className="button quiet -ml-2.5">
          <Icon name="sliders" />
          {t("filters")}
        </summary>
        <div className="grid grid-cols-2 gap-x-3 gap-y-2 pt-2">
          {Object.keys(forums).length > 0 && (
            <Choice
              label={t("forum")}
              name="forum"
              defaultValue={forum}
              options={{ "": t("anywhere"), ...forums }}
            />
          )}
          <Field
            label={t("author")}
            name="author"
            defaultValue={author}
            placeholder="@"
            autoComplete="off"
            autoCapitalize="none"
          />
          <div className="col-start-1">
            <Field label={t("after")} name="after" type="date" defaultValue={after} />
          </div>
          <Field label={t("before")} name="before" type="date" defaultValue={before} />
          <Checkbox name="in" value="titles" defaultChecked={Boolean(filters.in)}>
            {t("inTitles")}
          </Checkbox>
          <Checkbox name="has" value="media" defaultChecked={Boolean(filters.has)}>
            {t("hasMedia")}
          </Checkbox>
          <Button look="outline" type="submit" className="w-fit">
            {t("apply")}
          </Button>
        </div>
      </details>
      {wrong && (
        <p role="alert" className={NOTICE}>
          {t(`wrong.${wrong}`, limits)}
        </p>
      )}
    </form>
  );
}
