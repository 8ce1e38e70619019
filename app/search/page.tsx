import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { loadOr404, queryOf, currentViewer, type Query, type RouteProps } from "@/app/_lib/request";
import { HitList } from "@/components/discovery/search/hit-list";
import { SearchForm } from "@/components/discovery/search/search-form";
import { withParams } from "@/components/platform/api/client";
import { Shell, type ShellProps } from "@/components/site/shell";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { getThread } from "@/lib/content/forums/present-threads";
import { searchPosts } from "@/lib/discovery/search/search-posts";
import { termsSchema } from "@/lib/discovery/search/terms";
import { idSchema } from "@/lib/platform/ids/id";

const path = "/search";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("search");
  const { q } = await queryOf(props);
  return { title: q ? t("titleFor", { q }) : t("title"), robots: { index: false } };
}

export default async function SearchPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("search");
  const query = await queryOf(props);
  const { q = "", thread, author } = query;
  const scope = { ...(thread && { thread }), ...(author && { author }) };
  const isValid = termsSchema.safeParse(q).success;
  const within = await nameScope(query);
  const frame = { title: t("title"), parent: within, section: "search" } as const;
  const intro = (
    <>
      {within && (
        <p className="pt-4 text-sm text-muted wrap-anywhere">
          {t(thread ? "inThread" : "byAuthor")} ·{" "}
          <bdi className="font-semibold text-ink">{within.label}</bdi> ·{" "}
          <a href={withParams(path, { q: query.q })} className="text-accent underline">
            {t("everywhere")}
          </a>
        </p>
      )}
      <SearchForm q={q} scope={scope} isWrong={q !== "" && !isValid} />
    </>
  );
  if (!isValid) return <Shell {...frame}>{intro}</Shell>;

  const params = { q, ...scope };
  const start = await loadList(searchPosts, { endpoint: path, path, params, keep: params, query });
  const label = t("titleFor", { q });
  return (
    <Shell {...frame} searchIn={scope}>
      <HitList start={start} label={label} intro={intro} />
    </Shell>
  );
}

async function nameScope({ thread, author }: Query): Promise<ShellProps["parent"]> {
  const account = author ? await loadOr404(handleSchema, author, getAccount) : undefined;
  if (!thread) return account && { label: account.name, href: `/u/${account.handle}` };
  const viewer = await currentViewer();
  const { id, title } = await loadOr404(idSchema, thread, (id) => getThread(viewer, id));
  return { label: title, href: withParams(`/t/${id}`, { author }) };
}
