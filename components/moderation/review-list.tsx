"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useList } from "@/components/list/context";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { isRemoved } from "@/lib/access/status";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { Decision } from "@/lib/moderation/decide";
import type { ReviewView } from "@/lib/moderation/queue";
import { BelongsTo } from "../content/posts/belongs-to";
import { Byline } from "../content/posts/byline";
import { PostContent } from "../content/posts/post-content";
import { api, withParams } from "../platform/api/client";
import { loadItem } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { buttonStyle } from "../platform/ui/button";

const REVIEWS: ItemKind<ReviewView> = {
  noun: "review",
  Item: Review,
  Summary: ({ value }) => <span className="block truncate">{excerptOf(value.post.html)}</span>,
};

export function ReviewList(props: ListProps<ReviewView>): ReactNode {
  return <List kind={REVIEWS} {...props} />;
}

function Review({ value }: { value: ReviewView }): ReactNode {
  const t = useTranslations("moderation");
  const list = useList();
  const { id, kind, post } = value;
  const isUp = kind === "second_look";

  async function decide(body: Decision): Promise<void> {
    await api("PUT", `/reviews/${id}/decision`, { body });
    list.replace(id, { state: "gone" });
  }

  return (
    <div className="post">
      <Byline post={post} />
      <Grounds review={value} />
      <BelongsTo post={post} />
      <PostContent
        post={post}
        loadWhole={async () => (await loadItem<ReviewView>("/reviews", id))?.post}
      />
      <Actions>
        <ActionButton look="solid" act={() => decide({ outcome: "approved" })}>
          {t(post.status === "deleted" ? "dismiss" : isUp ? "keep" : "approve")}
        </ActionButton>
        <ActionButton
          asks={{ label: t("why") }}
          act={(reason) => decide({ outcome: "rejected", reason })}
        >
          {t(isUp ? "takeDown" : "reject")}
        </ActionButton>
        {post.version > 1 && !isRemoved(post.status) && (
          <a
            href={withParams(`/p/${post.id}/history`, { version: post.version })}
            className={buttonStyle("quiet")}
          >
            {t("changes")}
          </a>
        )}
        <a href={`/moderation/accounts/${post.author.handle}`} className={buttonStyle("quiet")}>
          @{post.author.handle}
        </a>
      </Actions>
    </div>
  );
}

function Grounds({
  review: { kind, causes, evidence, reports, post },
}: {
  review: ReviewView;
}): ReactNode {
  const t = useTranslations("moderation");
  return (
    <div className="space-y-1 rounded-lg bg-wash px-3 py-2 text-sm wrap-anywhere">
      <p>
        <strong className="font-semibold">{t(`kinds.${kind}`)}</strong>
        {post.status === "deleted" && ` · ${t("deletedSince")}`}
        {causes.map((cause) => ` · ${t(`causes.${cause}`, { count: reports.total })}`)}
      </p>
      {evidence.length > 0 && <p dir="auto">{evidence.map((text) => `“${text}”`).join(" ")}</p>}
      {reports.first.map(({ account, reason }, at) => (
        <p key={at}>
          <a href={`/u/${account.handle}`} className="text-muted underline">
            @{account.handle}
          </a>{" "}
          <bdi>{reason}</bdi>
        </p>
      ))}
    </div>
  );
}
