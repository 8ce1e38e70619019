"use client";

import type { ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { counted } from "@/components/ui/numbers";
import type { ForumView } from "@/lib/forums/view";
import { LinkRow } from "./link-row";

const FORUMS: ItemKind<ForumView> = {
  noun: "forum",
  empty: "No forums yet. An admin can create one, or import one.",
  Item: ({ value: { slug, name, description, counts } }) => (
    <LinkRow href={`/f/${slug}`} title={name} count={counted(counts.threads, "thread")}>
      {description}
    </LinkRow>
  ),
  Summary: ({ value }) => value.name,
};

export function ForumList(props: ListProps<ForumView>): ReactNode {
  return <List kind={FORUMS} label="Forums" {...props} />;
}
