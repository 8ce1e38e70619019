import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Scope } from "../../discovery/search/search-box";
import { withParams } from "../../platform/api/client";
import { buttonStyle } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { useSite } from "../providers";
import { AccountButton } from "./account-button";
import { SiteMark } from "./site-mark";

export interface TopBarProps {
  title: ReactNode;
  /** The page that this one belongs to. The arrow leads there. */
  parent?: { label: string; href: string };
  /** Shown in place of the title while the page's own heading is in sight. */
  restingTitle?: ReactNode;
  /** Buttons that act on the whole page. */
  actions?: ReactNode;
}

export function TopBar(props: TopBarProps & { searchIn?: Scope; onSkip(): void }): ReactNode {
  const { title, parent, restingTitle, actions, searchIn, onSkip } = props;
  const t = useTranslations();
  const { name, isDemo } = useSite();
  return (
    <header data-inner={parent && ""} className="masthead">
      <button
        onClick={onSkip}
        className={`${buttonStyle("solid")} absolute z-10 not-focus:sr-only`}
      >
        {t("site.skip")}
      </button>
      {parent ? (
        <a
          href={parent.href}
          title={parent.label}
          aria-label={parent.label}
          className={`${buttonStyle("quiet")} -ml-2.5 text-ink`}
        >
          <Icon name="back" />
        </a>
      ) : (
        <SiteMark className="mr-1.5 md:hidden" />
      )}
      <div className="grid min-w-0 grow grid-cols-1">
        {restingTitle && (
          <p data-resting className="page-title">
            {restingTitle}
          </p>
        )}
        <h1 dir="auto" className="page-title pointer-events-none text-left">
          {title}
        </h1>
        <p className="truncate text-xs text-muted xl:hidden">
          <a href="/" className="font-medium hover:underline">
            {name}
          </a>
          {isDemo && ` · ${t("site.generated")}`}
        </p>
      </div>
      {actions}
      <a
        href={withParams("/search", searchIn)}
        rel="nofollow"
        aria-label={t("search.title")}
        className={clsx(buttonStyle("quiet"), "lg:hidden", parent && actions && "max-sm:hidden")}
      >
        <Icon name="search" />
      </a>
      <AccountButton isCrowded={parent !== undefined} />
    </header>
  );
}
