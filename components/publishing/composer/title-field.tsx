import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { MAX_TITLE_CHARACTERS } from "@/lib/platform/limits";
import { api } from "../../platform/api/client";
import { Field } from "../../platform/ui/field";
import { useSettled } from "../../platform/ui/use-settled";
import { Count } from "./count";

const SIMILAR_SHOWN = 3;

interface TitleFieldProps {
  label: string;
  value: string;
  hasFocus: boolean;
  onChange(title: string): void;
}

/** A thread's title, below the threads that are like it. They stand above, so that the fields of a sheet hold still. */
export function TitleField({ label, value, hasFocus, onChange }: TitleFieldProps): ReactNode {
  const t = useTranslations("composer");
  const title = useSettled(value.trim().slice(0, MAX_TITLE_CHARACTERS), 400);
  const { data: similar = [] } = useQuery({
    queryKey: ["similar-threads", title],
    queryFn: async ({ signal }) =>
      title
        ? (
            await api<{ threads: ThreadView[] }>("GET", "/search/similar-threads", {
              params: { title },
              signal,
            })
          ).threads
        : [],
    placeholderData: keepPreviousData,
  });

  return (
    <div className="space-y-2">
      {similar.length > 0 && (
        <aside aria-label={t("similar")} className="rounded-lg bg-paper px-3 py-2 text-sm">
          <p className="text-detail text-muted">{t("similar")}</p>
          {similar.slice(0, SIMILAR_SHOWN).map(({ id, title, forumName }) => (
            <a
              key={id}
              href={`/t/${id}`}
              target="_blank"
              className="group flex items-baseline gap-2 py-0.5"
            >
              <bdi className="truncate font-medium group-hover:underline">{title}</bdi>
              <bdi className="max-w-1/3 shrink-0 truncate text-detail text-muted">{forumName}</bdi>
            </a>
          ))}
        </aside>
      )}
      <Field
        label={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        autoComplete="off"
        autoFocus={hasFocus}
        required
      />
      <Count text={value} max={MAX_TITLE_CHARACTERS} />
    </div>
  );
}
