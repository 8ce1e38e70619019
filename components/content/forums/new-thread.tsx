"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { onDemand } from "../../platform/ui/on-demand";
import { DockedComposer } from "../../publishing/composer/docked-composer";
import { useSite } from "../../site/providers";

const ThreadComposer = onDemand(async () => (await import("./thread-composer")).ThreadComposer);

/** Without a `slug`, the composer asks which forum the thread is for. */
export function NewThread({ slug }: { slug?: string }): ReactNode {
  const t = useTranslations("forums");
  const purpose = `thread:${slug ?? ""}`;
  if (useSite().forums.length === 0 && !slug) return null;
  return (
    <DockedComposer purpose={purpose} label={t("newThread")} icon="plus" isInTopBar>
      <ThreadComposer {...{ purpose, slug }} />
    </DockedComposer>
  );
}
