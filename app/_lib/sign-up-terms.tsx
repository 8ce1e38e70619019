import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { SiteLinks } from "@/components/site/site-links";
import { documentsOf } from "@/lib/site/documents";
import { site } from "@/lib/site/site";
import { SiteText } from "./site-text";

/** The community's rules, and links to the site's pages. It stands above every form that makes an account. */
export async function SignUpTerms(): Promise<ReactNode> {
  const t = await getTranslations("site");
  const settings = await site.read();
  const documents = documentsOf(settings);
  return (
    <div className="space-y-3">
      {settings.rules && (
        <section
          aria-label={t("documents.rules")}
          tabIndex={0}
          className="card max-h-72 space-y-2 overflow-y-auto bg-paper p-4 text-sm"
        >
          <h2 className="font-serif text-lg font-bold">{t("documents.rules")}</h2>
          <SiteText name="rules" />
        </section>
      )}
      <div>
        {documents.length > 1 && <p className="text-detail text-muted">{t("agreement")}</p>}
        <SiteLinks documents={documents} links={[]} className="*:underline" />
      </div>
    </div>
  );
}
