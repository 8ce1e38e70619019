"use client";

import { clsx } from "clsx";
import { createContext, use, useMemo, type ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import type { Item } from "@/lib/lists/page";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { ForumRow } from "./forum-row";

export const FORUMS: ItemKind<ForumView> = {
  noun: "forum",
  Item: ({ value }) => (
    <InSection forum={value}>
      <ForumRow forum={value} />
    </InSection>
  ),
  Summary: ({ value }) => value.name,
  Around: WithNeighbours,
  isBrief: true,
};

export function ForumList(props: ListProps<ForumView>): ReactNode {
  return <List kind={FORUMS} {...props} />;
}

/** The forums that the list shows now, in order. */
export const ShownForums = createContext<ForumView[]>([]);

function WithNeighbours({
  items,
  children,
}: {
  items: Item<ForumView>[];
  children: ReactNode;
}): ReactNode {
  const shown = useMemo(
    () => items.flatMap((item) => (item.state === "live" ? item.value : [])),
    [items],
  );
  return <ShownForums value={shown}>{children}</ShownForums>;
}

/** Puts a section's name above its first forum, and indents a subforum. */
export function InSection({
  forum,
  children,
}: {
  forum: ForumView;
  children: ReactNode;
}): ReactNode {
  const opensSection =
    use(ShownForums).find(({ section }) => section === forum.section)?.id === forum.id;
  return (
    <>
      {forum.section && opensSection && (
        <h2
          dir="auto"
          className="bleed -mt-3.5 mb-3.5 border-b border-line bg-paper pt-3.5 pb-2 text-left font-serif text-lg font-bold wrap-anywhere"
        >
          {forum.section}
        </h2>
      )}
      <div className={clsx(forum.parent && "pl-6 sm:pl-12")}>{children}</div>
    </>
  );
}
