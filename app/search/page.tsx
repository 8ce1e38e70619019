import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { loadOr404, queryOf, currentViewer, type Query, type RouteProps } from "@/app/_lib/request";
import { HitList } from "@/components/discovery/search/hit-list";
import { SearchForm } from "@/components/discovery/search/search-form";
import { hasAny, Suggested } from "@/components/discovery/search/suggested";
import { withParams } from "@/components/platform/api/client";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell, type ShellProps } from "@/components/site/shell";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { findAllForums } from "@/lib/content/forums/forum";
import { getThread } from "@/lib/content/forums/present-threads";
import { searchPosts } from "@/lib/discovery/search/search-posts";
import { suggest } from "@/lib/discovery/search/suggest";
import { withoutExclusions } from "@/lib/discovery/search/terms";
import { idSchema } from "@/lib/platform/ids/id";
import { filtersOf, findWrongField } from "./read-form";

const path = "/search";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("search");
  const { q } = await queryOf(props);
  return { title: q ? t("titleFor", { q }) : t("title"), robots: { index: false } };
}

export default async function SearchPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("search");
  const [query, viewer] = [await queryOf(props), await currentViewer()];
  const { q = "", thread } = query;
  const order = query.order === "newest" ? "newest" : "relevance";
  const filters = filtersOf(query);
  const forums = Object.fromEntries(
    (await findAllForums(viewer)).map(({ slug, name }) => [slug, name]),
  );
  const wrong = await findWrongField(q, filters, forums);
  const scope = {
    ...(thread && { thread }),
    ...(wrong ? {} : filters.author && { author: filters.author }),
  };
  const within = await nameScope(scope);
  const frame = { title: t("title"), parent: within, section: "search" } as const;

  const form = (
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
      <SearchForm
        {...{ q, filters, forums, wrong }}
        kept={{ thread, order: query.order && order }}
      />
    </>
  );
  if (wrong || q === "") return <Shell {...frame}>{form}</Shell>;

  const params = { q, ...filters, ...scope, order };
  const start = await loadList(searchPosts, {
    endpoint: path,
    path,
    params,
    keep: params,
    query: { ...query, author: filters.author },
  });
  const found = thread || Object.keys(filters).length > 0 ? undefined : await suggest(viewer, q);
  const tabs = (["relevance", "newest"] as const).map((it) => ({
    label: t(`orders.${it}`),
    href: withParams(path, { ...params, order: it }),
    isCurrent: it === order,
  }));
  const whole = withoutExclusions(q);
  const intro = (
    <>
      {form}
      {whole !== q && (
        <p className="py-3 text-sm text-muted wrap-anywhere">
          {t("leavesOut")}{" "}
          <a href={withParams(path, { ...params, q: whole })} className="text-accent underline">
            {t("instead", { q: whole })}
          </a>
        </p>
      )}
      {found && hasAny(found) && (
        <nav
          aria-label={t("suggestions")}
          className="bleed grid gap-x-2 border-b border-line py-2 sm:grid-cols-2"
        >
          <Suggested found={found} />
        </nav>
      )}
      <Tabs label={t("order")} tabs={tabs} />
    </>
  );
  return (
    <Shell {...frame} searchIn={scope}>
      <HitList start={start} label={t("titleFor", { q })} intro={intro} />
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
