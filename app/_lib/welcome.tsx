import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/platform/ui/button";
import { canEnter } from "@/lib/access/site";
import { site } from "@/lib/site/site";
import { currentViewer } from "./request";
import { SiteText } from "./site-text";

/** Greets a visitor on the front page. */
export async function Welcome(): Promise<ReactNode> {
  const t = await getTranslations();
  const { name, signUp, landing } = await site.read();
  return (
    <section className="bleed space-y-3 border-b border-line bg-paper py-5">
      <h2 className="font-serif text-xl font-bold wrap-anywhere">
        {t("site.welcomeTo", { name })}
      </h2>
      <SiteText name="welcome" />
      <p className="flex flex-wrap gap-2 empty:hidden">
        {["open", "approval"].includes(signUp) && (
          <a href="/sign-up" className={buttonStyle("solid")}>
            {t("accounts.signUp")}
          </a>
        )}
        {landing !== "about" && (
          <a href="/about" className={buttonStyle("outline")}>
            {t("site.about")}
          </a>
        )}
      </p>
    </section>
  );
}

/** A visitor to a members-only site lands on the sign-in page, and so is greeted there. */
export async function WelcomeAtTheDoor(): Promise<ReactNode> {
  const isOutside = !canEnter(await currentViewer(), await site.read());
  return isOutside && <SiteText name="welcome" />;
}
