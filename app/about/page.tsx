import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describeDocument, DocumentPage } from "@/app/_lib/document-page";
import { iconUrl } from "@/app/_lib/identity";
import { buttonStyle } from "@/components/platform/ui/button";
import { Icon, Mark } from "@/components/platform/ui/icon";
import { site } from "@/lib/site/site";

export const generateMetadata = (): Promise<Metadata> => describeDocument("about");

export default async function AboutPage(): Promise<ReactNode> {
  const t = await getTranslations("site");
  const settings = await site.read();
  const { name, description, icon, links } = settings;
  return (
    <DocumentPage name="about">
      <div className="flex items-start gap-4">
        {icon ? (
          <img src={iconUrl(settings, "192.png")} alt="" className="size-14 shrink-0 rounded-xl" />
        ) : (
          <Mark className="size-14 shrink-0 text-accent" />
        )}
        <div dir="auto" className="min-w-0 wrap-anywhere">
          <h2 className="font-serif text-2xl font-bold">{name}</h2>
          <p className="text-muted">{description || t("description")}</p>
        </div>
      </div>
      {links.length > 0 && (
        <p className="flex flex-wrap gap-2">
          {links.map(({ label, url }, at) => (
            <a key={at} href={url} className={`${buttonStyle("outline")} max-w-full`}>
              <Icon name="link" />
              <bdi className="truncate">{label}</bdi>
            </a>
          ))}
        </p>
      )}
    </DocumentPage>
  );
}
