// What the pages for About, the community's rules, the terms and privacy share.
import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/platform/ui/button";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell } from "@/components/site/shell";
import { isAdmin } from "@/lib/access/roles";
import { canEnter } from "@/lib/access/site";
import { documentsOf, type DocumentName } from "@/lib/site/documents";
import { site } from "@/lib/site/site";
import { describePage } from "./metadata";
import { currentViewer } from "./request";
import { SiteCards } from "./site-cards";
import { SiteText } from "./site-text";

export async function describeDocument(name: DocumentName): Promise<Metadata> {
  const t = await getTranslations("site.documents");
  const description = (await site.read()).description || undefined;
  return describePage({ title: t(name), description, path: `/${name}`, query: {} });
}

/** `children` come before the text. */
export async function DocumentPage({
  name,
  children,
}: {
  name: DocumentName;
  children?: ReactNode;
}): Promise<ReactNode> {
  const t = await getTranslations("site");
  const settings = await site.read();
  const documents = documentsOf(settings);
  if (!documents.includes(name)) notFound();
  const tabs = documents.map((it) => ({
    label: t(`documents.${it}`),
    href: `/${it}`,
    isCurrent: it === name,
  }));
  const viewer = await currentViewer();
  const edit = isAdmin(viewer) && (
    <a href={`/admin/pages#${name}`} className={buttonStyle("outline")}>
      {t("editPage")}
    </a>
  );
  // The cards have figures and tags, which an outsider of a members-only site must not see.
  const cards = canEnter(viewer, settings) && <SiteCards />;
  return (
    <Shell title={t(`documents.${name}`)} actions={edit} cards={cards}>
      {tabs.length > 1 && <Tabs label={t("links")} tabs={tabs} />}
      <article className="space-y-5 pt-6 [&_.prose>*+:is(h1,h2,h3)]:mt-6">
        {children}
        <SiteText name={name} />
      </article>
    </Shell>
  );
}
