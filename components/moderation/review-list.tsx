"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { useList } from "@/components/list/context";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { isPublished, isRemoved } from "@/lib/access/status";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { Decision } from "@/lib/moderation/decide";
import type { ReviewView } from "@/lib/moderation/queue";
import { BelongsTo } from "../content/posts/belongs-to";
import { Byline } from "../content/posts/byline";
import { PostContent } from "../content/posts/post-content";
import { api, loadItem, withParams } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { Button, TEXT_ACTION } from "../platform/ui/button";
import { StaffEditForm } from "./staff-edit-form";
import { Reports, VerdictCard } from "./verdict-card";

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
  const { id, kind, causes, evidence, reports, post } = value;
  const [isEditing, setEditing] = useState(false);
  const isUp = kind === "second_look";

  async function decide(body: Decision): Promise<void> {
    await api("PUT", `/reviews/${id}/decision`, { body });
    list.replace(id, { state: "gone" });
  }

  const heading = (
    <>
      <strong className="font-semibold">{t(`kinds.${kind}`)}</strong>
      {post.status === "deleted" && ` · ${t("deletedSince")}`}
      {causes.map((cause) => ` · ${t(`causes.${cause}`, { count: reports.total })}`)}
    </>
  );
  const grounds = (
    <>
      {evidence.length > 0 && <p dir="auto">{evidence.map((text) => `“${text}”`).join(" ")}</p>}
      <Reports reports={reports.first} />
    </>
  );
  return (
    <>
      <VerdictCard {...{ heading, grounds }}>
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
          {isUp && isPublished(post) && (
            <Button look="outline" aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
              {t("staffEdit.short")}
            </Button>
          )}
        </Actions>
      </VerdictCard>
      <div className="post">
        <Byline post={post} />
        <BelongsTo post={post} />
        {isEditing ? (
          <StaffEditForm
            id={post.id}
            verb={t("staffEdit.andKeep")}
            onSaved={() => decide({ outcome: "approved" })}
            onCancel={() => setEditing(false)}
          />
        ) : (
          <PostContent
            post={post}
            loadWhole={async () => (await loadItem<ReviewView>("/reviews", id))?.post}
          />
        )}
        <Links post={post} />
      </div>
    </>
  );
}

function Links({ post }: Pick<ReviewView, "post">): ReactNode {
  const t = useTranslations("moderation");
  const { id, version, status, author } = post;
  return (
    <p className="flex flex-wrap gap-x-4">
      {version > 1 && !isRemoved(status) && (
        <a href={withParams(`/p/${id}/history`, { version })} className={TEXT_ACTION}>
          {t("changes")}
        </a>
      )}
      <a href={`/moderation/accounts/${author.handle}`} className={TEXT_ACTION}>
        @{author.handle}
      </a>
    </p>
  );
}
