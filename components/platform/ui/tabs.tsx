import { useLocale } from "next-intl";
import type { ReactNode } from "react";

export interface Tab {
  label: string;
  href: string;
  count?: number;
  isCurrent: boolean;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  /** They stand below other tabs or inside a form, and so look like buttons. */
  isMinor?: boolean;
}

export function Tabs({ label, tabs, isMinor }: TabsProps): ReactNode {
  const locale = useLocale();
  return (
    <nav aria-label={label} className={isMinor ? "minor-tabs" : "tabs"}>
      {tabs.map((tab) => (
        <a key={tab.href} href={tab.href} aria-current={tab.isCurrent ? "page" : undefined}>
          {tab.label}
          {tab.count !== undefined && (
            <span className="text-detail text-muted">
              {" "}
              {tab.count.toLocaleString(locale, {
                notation: tab.count < 10_000 ? "standard" : "compact",
              })}
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}
