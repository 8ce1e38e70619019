import { getFormatter, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { SiteLinks } from "@/components/site/site-links";
import { canEnter } from "@/lib/access/site";
import { siteFigures } from "@/lib/discovery/figures/site-figures";
import { demoSetting } from "@/lib/lab/demo/demo";
import { documentsOf } from "@/lib/site/documents";
import { site } from "@/lib/site/site";
import { currentViewer } from "./request";

const CARD = "card space-y-1.5 px-3.5 py-3";

/** What the side shows on a page that needs no scrubber. */
export async function SiteCards(): Promise<ReactNode> {
  const [t, format] = [await getTranslations("site"), await getFormatter()];
  if (!canEnter(await currentViewer(), await site.read())) return null;
  const { tags, ...counts } = await siteFigures();
  const isDemo = (await demoSetting.read()) !== undefined;
  const settings = await site.read();
  return (
    <>
      <section className={CARD}>
        <h2 className="font-semibold">{t("about")}</h2>
        {settings.description && (
          <p dir="auto" className="text-detail wrap-anywhere text-muted">
            {settings.description}
          </p>
        )}
        {isDemo && <p className="text-detail text-muted">{t("aboutDemo")}</p>}
        <p className="flex flex-wrap gap-x-3 text-detail text-muted">
          {(["posts", "members"] as const).map((name) => (
            <span key={name}>
              <b className="font-semibold text-ink">
                {format.number(counts[name], { notation: "compact" })}
              </b>{" "}
              {t(name, { count: counts[name] })}
            </span>
          ))}
        </p>
      </section>
      {tags.length > 0 && (
        <section className={CARD}>
          <h2 className="font-semibold">{t("trendingTags")}</h2>
          {tags.map(({ tag, posts }) => (
            <a
              key={tag}
              href={`/tags/${encodeURIComponent(tag)}`}
              className="flex items-baseline justify-between gap-2 text-sm/6 hover:text-accent"
            >
              <bdi className="truncate">#{tag}</bdi>
              <span className="shrink-0 text-detail text-muted">
                {format.number(posts)} {t("posts", { count: posts })}
              </span>
            </a>
          ))}
        </section>
      )}
      <SiteLinks documents={documentsOf(settings)} links={settings.links} className="px-1" />
    </>
  );
}
