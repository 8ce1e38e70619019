"use client";

import type { ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { counted } from "@/components/ui/numbers";
import { Time } from "@/components/ui/time";
import type { ThreadView } from "@/lib/forums/view";
import { LinkRow } from "./link-row";

const THREADS: ItemKind<ThreadView> = {
  noun: "thread",
  empty: "No threads yet.",
  Item: ({ value: { id, title, author, lastPostAt, counts } }) => (
    <LinkRow href={`/t/${id}`} title={title} count={counted(counts.posts, "post")}>
      <bdi>{author.name}</bdi> · last post <Time value={lastPostAt} />
    </LinkRow>
  ),
  Summary: ({ value }) => <span className="block truncate">{value.title}</span>,
};

export function ThreadList(props: ListProps<ThreadView>): ReactNode {
  return <List kind={THREADS} label="Threads" {...props} />;
}
