import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { use, useState, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { FullPostView } from "@/lib/content/posts/view";
import { hrefOf } from "../../list/address";
import { useList } from "../../list/context";
import { MenuItem, Popup, RULE, type PopupProps } from "../../platform/ui/popup";
import { Time } from "../../platform/ui/time";
import { toast, toastError } from "../../platform/ui/toasts";
import { useDraft, useDraftOpener } from "../../publishing/composer/drafts";
import { useIsOn, useSite } from "../../site/providers";
import { AnswerMenuItem } from "../forums/answer-menu-item";
import { fetchPinnedId, usePinning } from "../profiles/pinning";
import { react, useReactions } from "../reactions/reactions";
import { conversationOf } from "./paths";
import type { Question } from "./question-form";
import { fetchPost } from "./requests";
import { SettingContext } from "./setting";
import { startEditing } from "./start-editing";

interface PostMenuProps extends PopupProps {
  post: FullPostView;
  ask(question: Question): void;
}

/** Everything that can be done with a post, apart from what its row of actions offers. */
export function PostMenu({ post, ask, ...popup }: PostMenuProps): ReactNode {
  const t = useTranslations();
  const { viewer } = useSite();
  const { address, isClosed } = useList();
  const { showContext, commentsOn, starter } = use(SettingContext);
  const [edit, openDraft] = [useDraft(`edit:${post.id}`), useDraftOpener()];
  const reactionOf = useReactions(post);
  const pin = usePinning(post.author.handle);
  const [selected] = useState(() => selectionIn(popup.opener.closest(".post")));
  const { id, author, threadId, counts } = post;

  const isInThread = starter !== undefined;
  const hasTimeline = useIsOn("timeline");
  const isOnProfile = hasTimeline && !threadId && !post.parentId;
  const isQuotable = (hasTimeline && post.audience === "public") || (isInThread && !isClosed);
  const mayWrite = canWrite(viewer);
  const isOwn = viewer.id === author.id;
  const removal = isOwn ? "delete" : post.mayModerate ? "takeDown" : "report";
  const { data: pinnedId } = useQuery({
    queryKey: ["pinned"],
    queryFn: () => fetchPinnedId(author.handle),
    enabled: isOwn && isOnProfile,
    gcTime: 0,
  });
  const isPinned = pinnedId === id;
  const likes = reactionOf("likes").count;

  /** In an open thread, quotes the selected text or else the whole post in the reader's reply. Elsewhere, in a profile post. */
  async function quote(): Promise<void> {
    if (!isInThread || isClosed) return openDraft(`quote:${id}`);
    openDraft(`reply:${threadId}`, quoteOf(post, selected || (await fetchPost(id)).body));
  }

  async function copyLink(): Promise<void> {
    if (mayWrite) react(id, "shares", true).catch(() => undefined);
    try {
      await navigator.clipboard.writeText(`${location.origin}/p/${id}`);
      toast(t("reactions.copied"));
    } catch {
      // A site without HTTPS has no clipboard.
      ask("copy");
    }
  }

  const doing = (act: () => Promise<void>) => () => void act().catch(toastError);
  return (
    <Popup {...popup}>
      {mayWrite && isQuotable && (
        <MenuItem icon="quote" label={t("posts.quote")} onClick={doing(quote)} />
      )}
      <MenuItem icon="link" label={t("reactions.share")} onClick={doing(copyLink)} />
      {counts.comments > 0 && commentsOn !== id && (
        <MenuItem icon="comment" label={t("posts.conversation")} href={conversationOf(post)} />
      )}
      {likes > 0 && (
        <MenuItem
          icon="heart"
          label={t("reactions.likes", { count: likes })}
          href={`/p/${id}/likes`}
        />
      )}
      {isInThread && !address.settings.author && (
        <MenuItem
          icon="person"
          label={t("posts.onlyAuthor")}
          href={hrefOf(address, { author: author.handle, around: id })}
        />
      )}
      {isOnProfile && !(showContext && address.path === `/u/${author.handle}`) && (
        <MenuItem
          icon="person"
          label={t("posts.onProfile")}
          href={`/u/${author.handle}?around=${id}`}
        />
      )}
      {mayWrite && RULE}
      {mayWrite && <AnswerMenuItem post={post} />}
      {mayWrite && !isOwn && post.mayModerate && (
        <MenuItem
          icon="write"
          label={t("moderation.staffEdit.open")}
          onClick={() => ask("staffEdit")}
        />
      )}
      {mayWrite && isOwn && !isClosed && (
        <MenuItem
          icon="write"
          label={t("posts.edit")}
          onClick={doing(() => startEditing(id, edit))}
        />
      )}
      {mayWrite && isOwn && isOnProfile && (
        <MenuItem
          icon="pin"
          label={t(isPinned ? "profiles.unpin" : "profiles.pin")}
          onClick={doing(() => pin(isPinned ? null : id))}
        />
      )}
      {post.mayModerate && isInThread && id !== threadId && (
        <MenuItem icon="move" label={t("posts.move")} href={`/p/${id}/move`} />
      )}
      {mayWrite && (
        <MenuItem
          icon={removal === "report" ? "flag" : "trash"}
          label={t(`posts.${removal}`)}
          onClick={() => ask(removal)}
        />
      )}
      {RULE}
      <p className="px-2.5 py-1 text-xs text-muted">
        <Time value={post.publishedAt} />
        <span className="block">
          {t("reactions.figures", {
            views: counts.views,
            bookmarks: reactionOf("bookmarks").count,
            shares: reactionOf("shares").count,
          })}
        </span>
      </p>
    </Popup>
  );
}

function selectionIn(post: Element | null): string {
  const selection = getSelection();
  return post?.contains(selection?.anchorNode ?? null) ? String(selection).trim() : "";
}

function quoteOf({ id, author }: FullPostView, text: string): string {
  const credit = `[@${author.handle.replaceAll("_", "\\_")}](/p/${id}):`;
  return `${`${credit}\n\n${text.trim()}`.replace(/^/gm, "> ")}\n\n`;
}
