"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { directionOf } from "@/lib/content/markdown/scripts";
import type { Hit, Passage } from "@/lib/discovery/search/view";
import { Byline } from "../../content/posts/byline";
import { POSTS } from "../../content/posts/post-list";
import { useList } from "../../list/context";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { withParams } from "../../platform/api/client";

const HITS: ItemKind<Hit> = { noun: "hit", Item: HitRow, Summary: POSTS.Summary };

export function HitList(props: ListProps<Hit>): ReactNode {
  return <List kind={HITS} {...props} />;
}

function HitRow({ value: hit }: { value: Hit }): ReactNode {
  const t = useTranslations("posts");
  const { q } = useList().address.settings;
  const { title, text } = hit.highlights;
  const place = hit.parentId ? t("commented") : hit.threadTitle;
  return (
    <div className="post">
      <Byline post={hit} />
      <a href={withParams(`/p/${hit.id}`, { q })} className="group block space-y-0.5 wrap-anywhere">
        {place && (
          <span dir="auto" className="block text-sm font-semibold text-muted">
            {title ? <Marked passage={title} /> : place}
          </span>
        )}
        <span
          dir={directionOf(text.map((part) => part.text).join(""))}
          className="block decoration-line group-hover:underline"
        >
          <Marked passage={text} />
        </span>
      </a>
    </div>
  );
}

function Marked({ passage }: { passage: Passage }): ReactNode {
  return passage.map(({ text, isMatch }, at) =>
    isMatch ? (
      <mark key={at} className="rounded-sm bg-highlight font-semibold text-ink">
        {text}
      </mark>
    ) : (
      text
    ),
  );
}
