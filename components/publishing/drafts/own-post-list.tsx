"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { isPublished, isRemoved } from "@/lib/access/status";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { History } from "@/lib/content/posts/history";
import { allows } from "@/lib/content/posts/lifecycle";
import type { BarePostView } from "@/lib/content/posts/view";
import { BelongsTo } from "../../content/posts/belongs-to";
import { Byline } from "../../content/posts/byline";
import { PostContent } from "../../content/posts/post-content";
import { savePost } from "../../content/posts/requests";
import { startEditing } from "../../content/posts/start-editing";
import { StatusNote } from "../../content/posts/status-note";
import { useList } from "../../list/context";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { buttonStyle } from "../../platform/ui/button";
import { useSite } from "../../site/providers";
import { Composer } from "../composer/composer";
import type { Writing } from "../composer/writing";
import { useDraft } from "../composer/drafts";
import { When } from "../composer/when";

const OWN_POSTS: ItemKind<BarePostView> = {
  noun: "post",
  Item: OwnPost,
  Summary: ({ value }) => <span className="block truncate">{excerptOf(value.html)}</span>,
};

export function OwnPostList(props: ListProps<BarePostView>): ReactNode {
  return <List kind={OWN_POSTS} {...props} />;
}

function OwnPost({ value: post }: { value: BarePostView }): ReactNode {
  const t = useTranslations();
  const list = useList<BarePostView>();
  const edit = useDraft(`edit:${post.id}`);
  const [publishAt, setPublishAt] = useState<string>();
  const { id, status } = post;
  const mayWrite = canWrite(useSite().viewer);
  const canSubmit = allows(status, "publish");

  /** Acts on the post and shows its new state. The post stays in this list until the page is reloaded. */
  async function act(method: "POST" | "DELETE", action: string, body?: object): Promise<void> {
    await api(method, `/posts/${id}${action}`, { body });
    list.replace(id, {
      state: "live",
      value: (await api<History>("GET", `/posts/${id}/history`)).post,
    });
    setPublishAt(undefined);
  }

  async function save(writing: Writing): Promise<void> {
    list.replace(id, { state: "live", value: await savePost(id, writing) });
  }

  const submit = (): Promise<void> =>
    act("POST", "/submit", {
      publishAt: publishAt ? new Date(publishAt).toISOString() : undefined,
    });
  const submitVerb = status === "rejected" ? "drafts.resubmit" : "drafts.submit";
  return (
    <div className="post">
      <Byline post={post} />
      <BelongsTo post={post} />
      <StatusNote post={post} />
      {edit.isOpen ? (
        <Composer
          draft={edit}
          label={t("posts.yourPost")}
          titleLabel={canSubmit && id === post.threadId ? t("forums.threadTitle") : undefined}
          verb={t("posts.save")}
          send={save}
          mayHavePoll={canSubmit && !post.poll?.voters}
          isEdit
        />
      ) : (
        <>
          <PostContent
            post={post}
            loadWhole={async () => (await api<History>("GET", `/posts/${post.id}/history`)).post}
          />
          {mayWrite && (
            <Actions>
              {canSubmit && publishAt !== "" && (
                <ActionButton look="solid" act={submit}>
                  {t(publishAt ? "composer.schedule" : submitVerb)}
                </ActionButton>
              )}
              {canSubmit && <When value={publishAt} onChange={setPublishAt} />}
              {isPublished(post) && (
                <a href={`/p/${id}`} className={buttonStyle("solid")}>
                  {t("drafts.published")}
                </a>
              )}
              {!isRemoved(status) && (
                <ActionButton act={() => startEditing(id, edit)}>{t("posts.edit")}</ActionButton>
              )}
              {allows(status, "withdraw") && (
                <ActionButton act={() => act("POST", "/withdraw")}>
                  {t("drafts.withdraw")}
                </ActionButton>
              )}
              {allows(status, "undelete") && (
                <ActionButton act={() => act("POST", "/restore")}>
                  {t("drafts.restore")}
                </ActionButton>
              )}
              {allows(status, "delete") && (
                <ActionButton
                  look="quiet"
                  warns={t(isPublished(post) ? "drafts.deleteLive" : "drafts.delete")}
                  act={() => act("DELETE", "")}
                >
                  {t("posts.delete")}
                </ActionButton>
              )}
              {post.version > 1 && (
                <a href={`/p/${id}/history`} className={buttonStyle("quiet")}>
                  {t("history.title")}
                </a>
              )}
            </Actions>
          )}
        </>
      )}
    </div>
  );
}
