import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import type { Page } from "@/lib/lists/page";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { api } from "../../platform/api/client";
import { Choice } from "../../platform/ui/fields";
import { Problem } from "../../platform/ui/form";

/** The field `forum`: one of the forums in which the reader may start a thread. */
export function ForumChoice({ first }: { first?: string }): ReactNode {
  const t = useTranslations();
  const { data, error } = useQuery({
    queryKey: ["forums"],
    queryFn: () => api<Page<ForumView>>("GET", "/forums", { params: { limit: MAX_PAGE_SIZE } }),
  });
  const forums =
    data?.items.flatMap((item) =>
      item.state === "live" && item.value.mayStart ? item.value : [],
    ) ?? [];
  const options = {
    "": t("forums.chooseForum"),
    ...Object.fromEntries(forums.map(({ slug, name }) => [slug, name])),
  };
  return (
    <>
      <Choice
        key={forums.length}
        label={t("moderation.forum")}
        name="forum"
        options={options}
        defaultValue={first}
        autoFocus={!first}
        required
      />
      <Problem error={error} />
    </>
  );
}
