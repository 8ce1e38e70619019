"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Recommendation } from "@/lib/discovery/feeds/recommended";
import { FollowedBy } from "../../accounts/relations/followed-by";
import { Post } from "../../content/posts/post";
import { POSTS } from "../../content/posts/post-list";
import { SettingContext } from "../../content/posts/setting";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";

function Recommended({ value }: { value: Recommendation }): ReactNode {
  const t = useTranslations("feeds");
  const { kind, mutuals } = value.reason;
  return (
    <>
      <div className="-mt-1 mb-1 pl-13 text-detail text-muted">
        {kind === "followed" ? <FollowedBy mutuals={mutuals} /> : t("popular")}
      </div>
      <Post value={value} position={null} />
    </>
  );
}

const KIND: ItemKind<Recommendation> = {
  noun: "post",
  Item: Recommended,
  Summary: ({ value }) => <POSTS.Summary value={value} />,
};
const SETTING = { showContext: true };

export function RecommendedList(props: ListProps<Recommendation>): ReactNode {
  return (
    <SettingContext value={SETTING}>
      <List kind={KIND} {...props} />
    </SettingContext>
  );
}
