"use client";

import { useTranslations } from "next-intl";
import { use, useRef, type ReactNode } from "react";
import type { Scope } from "../discovery/search/search-box";
import { NOTICE } from "../platform/ui/notice";
import { onDemand } from "../platform/ui/on-demand";
import { Toasts } from "../platform/ui/toasts";
import { Rail, type RailProps } from "./frame/rail";
import { Side } from "./frame/side";
import { TopBar, type TopBarProps } from "./frame/top-bar";
import { PostDock } from "./frame/write";
import { GreetingContext } from "./greeting";
import { useSite } from "./providers";

const Until = onDemand(async () => (await import("../moderation/until")).Until);

export interface ShellProps extends TopBarProps, RailProps {
  /** Where a search from this page looks first. */
  searchIn?: Scope;
  /** Cards for the side. They take the place of a scrubber's track. */
  cards?: ReactNode;
  /** `narrow` is for a page that is one short form. `wide` has no side. */
  width?: "narrow" | "wide";
  children?: ReactNode;
}

/** The frame of every page. The content comes last, because the Tab key would never get past an endless list. */
export function Shell({ cards, children, ...page }: ShellProps): ReactNode {
  const t = useTranslations();
  const { viewer } = useSite();
  const main = useRef<HTMLElement>(null);
  const { width, searchIn } = page;
  return (
    <>
      <TopBar {...page} onSkip={() => main.current?.focus({ preventScroll: true })} />
      <Rail {...page} />
      {width !== "wide" && page.section !== "search" && <Side {...{ searchIn, cards }} />}
      <PostDock />
      <Toasts />
      <main
        ref={main}
        tabIndex={-1}
        data-wide={width === "wide" ? "" : undefined}
        className="column"
      >
        {viewer.id !== null && viewer.status !== "active" && (
          <p className={`mt-4 ${NOTICE}`}>
            <strong className="font-semibold">{t(`details.${viewer.status}`)}</strong>{" "}
            <bdi>{viewer.suspendedFor}</bdi>{" "}
            {viewer.suspendedUntil && <Until time={viewer.suspendedUntil} />}
          </p>
        )}
        {viewer.id !== null && viewer.needsSecondFactor && (
          <a href="/settings/security#second-factor" className={`mt-4 block underline ${NOTICE}`}>
            {t("details.needs_second_factor")}
          </a>
        )}
        {use(GreetingContext)}
        {width === "narrow" ? (
          <div data-narrow className="mx-auto max-w-sm space-y-6 pt-8 md:pt-14">
            {children}
          </div>
        ) : (
          children
        )}
      </main>
    </>
  );
}
