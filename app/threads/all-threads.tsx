import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, type Query } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { ThreadOrders } from "@/app/_lib/thread-orders";
import { ContinueReading } from "@/components/content/forums/continue-reading";
import { NewThread } from "@/components/content/forums/new-thread";
import { ThreadList } from "@/components/content/forums/thread-list";
import { NextStep } from "@/components/platform/ui/next-step";
import { Shell } from "@/components/site/shell";
import { allThreads } from "@/lib/content/forums/list-definitions";
import { unreadThreads } from "@/lib/discovery/dog-ears/unread-threads";
import { valuesOf } from "@/lib/lists/page";

const path = "/threads";

/** The threads of all forums. The front page shows them too, below its `greeting`. */
export async function AllThreads({
  query,
  greeting,
}: {
  query: Query;
  greeting?: ReactNode;
}): Promise<ReactNode> {
  const t = await getTranslations();
  const viewer = await currentViewer();
  const start = await loadList(allThreads, { endpoint: path, path, query });
  const unread = viewer.id === null ? undefined : await unreadThreads.read(viewer, { limit: "3" });

  const label = t("sections.threads");
  const intro = (
    <>
      {greeting}
      {unread && <ContinueReading threads={valuesOf(unread.page.items)} />}
      <ThreadOrders
        address={start.address}
        more={[{ label: t("sections.forums"), href: "/forums", isCurrent: false }]}
      />
    </>
  );
  return (
    <Shell title={label} section="threads" actions={<NewThread />} cards={<SiteCards />}>
      <ThreadList
        {...{ start, label, intro }}
        whenEmpty={<NextStep href="/forums">{t("site.toForums")}</NextStep>}
      />
    </Shell>
  );
}
