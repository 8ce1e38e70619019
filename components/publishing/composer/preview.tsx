import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { api } from "../../platform/api/client";
import { Problem } from "../../platform/ui/form";
import { Prose } from "../../platform/ui/prose";
import { useSettled } from "../../platform/ui/use-settled";
import type { Writing } from "./writing";

/** The server renders the preview, so it looks as the post will, but with its folds open. */
export function Preview({ writing: { body, media } }: { writing: Writing }): ReactNode {
  const t = useTranslations("composer");
  const request = useSettled(JSON.stringify({ body, media }), 300);
  const sent = JSON.parse(request) as Writing;
  const isEmpty = sent.body.trim() === "";
  const { data, error } = useQuery({
    queryKey: ["preview", request],
    queryFn: ({ signal }) => api<{ html: string }>("POST", "/preview", { body: sent, signal }),
    enabled: !isEmpty,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section
      aria-label={t("preview")}
      tabIndex={0}
      className="max-h-[calc(40dvh+2.5rem)] min-h-28 min-w-0 overflow-y-auto rounded-lg bg-paper px-3 py-2"
    >
      {isEmpty ? (
        <p className="text-muted">{t("previewHint")}</p>
      ) : (
        data && <Prose html={data.html.replaceAll("<details", "<details open")} />
      )}
      <Problem error={error} />
    </section>
  );
}
