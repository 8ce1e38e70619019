"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, use, type ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import type { Item } from "@/lib/lists/page";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { loadReading, type Reading } from "../../platform/api/dog-ears";
import { useBadges, useSite } from "../../site/providers";
import { ThreadRow } from "./thread-row";

const ReadingContext = createContext<Reading>({});

export const THREADS: ItemKind<ThreadView> = {
  noun: "thread",
  Item: Thread,
  Summary: ({ value }) => (
    <span dir="auto" className="block truncate">
      {value.title}
    </span>
  ),
  Around: WithReading,
};

export function ThreadList(props: ListProps<ThreadView>): ReactNode {
  return <List kind={THREADS} {...props} />;
}

function Thread({ value }: { value: ThreadView }): ReactNode {
  return <ThreadRow thread={value} reading={use(ReadingContext)[value.id]} />;
}

/** Asks how far the reader is in all the loaded threads, and again when one grows or their unread count changes. */
function WithReading({
  items,
  children,
}: {
  items: Item<ThreadView>[];
  children: ReactNode;
}): ReactNode {
  const { viewer } = useSite();
  const threads = items.flatMap((item) => (item.state === "live" ? item.value : []));
  const ids = threads.map(({ id }) => id);
  const { data = {} } = useQuery({
    queryKey: ["reading", ids, threads.map(({ counts }) => counts.posts), useBadges()?.unread],
    queryFn: () => loadReading(viewer, ids),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  return <ReadingContext value={data}>{children}</ReadingContext>;
}
