import { useLocale, useMessages } from "next-intl";
import type { PointerEvent, ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import type { BarePostView } from "@/lib/content/posts/view";
import { TO_SIGN_IN } from "../../accounts/sign-in-link";
import { shortCount } from "../../platform/ui/formats";
import { toast, toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { conversationOf } from "../posts/paths";
import { react, useReactions } from "./reactions";
import { countAsViewed } from "./views";

interface ActionRowProps {
  post: BarePostView;
  /** Without it, the comment count links to the post's conversation. */
  onComment?: () => void;
  /** Without it, the row has no menu. */
  onMenu?: (button: HTMLElement) => void;
  isMenuOpen?: boolean;
}

/** A tooltip is made when the pointer comes, because every attribute of a row adds to the cost of a page. */
function showLabel({ target }: PointerEvent): void {
  if (target instanceof HTMLElement && target.ariaLabel) target.title = target.ariaLabel;
}

/** Comment, repost and like, then bookmark and the menu. Their icons come from the style sheet. */
export function ActionRow({ post, onComment, onMenu, isMenuOpen }: ActionRowProps): ReactNode {
  // These have no arguments, and a page has a hundred of them.
  const words = useMessages().reactions;
  const locale = useLocale();
  const { viewer, off } = useSite();
  const reactionOf = useReactions(post);
  const { id } = post;

  function face(name: "comment" | "repost" | "like" | "bookmark" | "more", count = 0): object {
    const children = count > 0 ? shortCount(count, locale) : undefined;
    const label = children ? `${words[name]} (${children})` : words[name];
    return { className: name, "aria-label": label, children };
  }

  function toggle(name: "repost" | "like" | "bookmark"): ReactNode {
    const kind = `${name}s` as const;
    const { isOn, count } = reactionOf(kind);
    const look = face(name, name === "bookmark" ? 0 : count);
    if (viewer.id === null) return <a {...look} {...TO_SIGN_IN} />;

    async function press(): Promise<void> {
      await react(id, kind, !isOn);
      if (isOn && name === "bookmark")
        toast(words.unbookmarked, { undo: () => react(id, kind, true) });
    }
    return (
      <button
        {...look}
        aria-pressed={isOn}
        disabled={!canWrite(viewer)}
        onClick={() => void press().catch(toastError)}
      />
    );
  }

  const comments = face("comment", post.counts.comments);
  return (
    <div ref={countAsViewed} data-viewed={id} className="actions" onPointerOver={showLabel}>
      {onComment ? (
        <button {...comments} onClick={onComment} />
      ) : (
        <a {...comments} href={conversationOf(post)} rel="nofollow" />
      )}
      {!off.includes("timeline") &&
        (post.audience === "public" || post.own.includes("reposts")) &&
        toggle("repost")}
      {toggle("like")}
      {toggle("bookmark")}
      {onMenu && (
        <button
          {...face("more")}
          aria-expanded={isMenuOpen}
          onClick={({ currentTarget }) => onMenu(currentTarget)}
        />
      )}
    </div>
  );
}
