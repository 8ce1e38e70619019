import { useTranslations } from "next-intl";
import { useState, type ComponentType, type ReactNode } from "react";
import type { Replies } from "@/lib/content/comments/view";
import type { BarePostView, PostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { ListContext, useList, type ListActions } from "../../list/context";
import type { PostProps } from "./post";
import { SettingContext } from "./setting";

const NO_SETTING = {};
const NOTHING_AROUND = {
  firstComments: [],
  quoted: null,
  answered: null,
  quotedBy: [],
  original: null,
};

interface FirstCommentsProps extends Replies {
  /** The id of the post that was commented on. */
  id: Id;
  added?: BarePostView[];
  /** That post is itself a comment, so these comments are called replies. */
  areReplies?: boolean;
  /** Shows a reply to one of them. Without it, the reply becomes an item of the list. */
  onAdd?: (reply: PostView) => void;
  /** It is passed in, because it imports this file. */
  Post: ComponentType<PostProps>;
}

/** The oldest few comments on a post, then those that the reader has just added. */
export function FirstComments({
  id,
  first,
  total,
  added = [],
  areReplies,
  ...props
}: FirstCommentsProps): ReactNode {
  const t = useTranslations("posts");
  const unseen = added.filter(({ id }) => !first.some((comment) => comment.id === id));
  const shown = [...first, ...unseen];
  if (shown.length + total === 0) return null;

  return (
    <div className="mt-3 space-y-2 border-l-2 border-line pl-3.5 text-sm">
      <ul aria-label={t(areReplies ? "repliesTab" : "comments")} className="space-y-3 empty:hidden">
        {shown.map((comment) => (
          <Comment key={comment.id} comment={comment} {...props} />
        ))}
      </ul>
      <a
        href={`/p/${id}/comments`}
        className="inline-block font-semibold text-accent hover:underline"
      >
        {t(areReplies ? "allReplies" : "allComments", { count: Math.max(total, shown.length) })}
      </a>
    </div>
  );
}

/** A comment inside a post is no item of the list. So it shows its own edit or removal, until the post is read again. */
function Comment({
  comment,
  onAdd,
  Post,
}: Pick<FirstCommentsProps, "onAdd" | "Post"> & { comment: BarePostView }): ReactNode {
  const [change, setChange] = useState<{ of: BarePostView; to: BarePostView | null }>();
  const list: ListActions<BarePostView> = {
    ...useList(),
    replace: (_id, slot) =>
      setChange({ of: comment, to: slot.state === "live" ? slot.value : null }),
  };
  const now = change?.of === comment ? change.to : comment;
  return (
    now && (
      <li>
        <ListContext value={list}>
          <SettingContext value={NO_SETTING}>
            <Post
              value={{ ...now, ...NOTHING_AROUND }}
              position={null}
              context={false}
              inset={{ onAdd }}
            />
          </SettingContext>
        </ListContext>
      </li>
    )
  );
}
