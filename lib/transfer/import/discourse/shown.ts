// Which topics and posts a forum showed to their category's readers. No others are imported.
import type { SkipReason } from "@/lib/transfer/records/result";
import type { Person, Post, Topic } from "./shapes";

const LIKE = 2;
const POST_TYPES = { regular: 1, byModerator: 2, smallAction: 3 };

export function whyNotShown(post: Post): SkipReason | undefined {
  if (post.post_type === POST_TYPES.smallAction) return "notice";
  if (post.post_type !== POST_TYPES.regular && post.post_type !== POST_TYPES.byModerator)
    return "whisper";
  return post.hidden || post.user_deleted || post.deleted_at ? "hidden" : undefined;
}

export function whyTopicNotShown(topic: Topic): SkipReason | undefined {
  if (!["regular", "banner"].includes(topic.archetype ?? "regular")) return "private_message";
  if (topic.visible === false) return "unlisted";
  const opening = topic.post_stream.posts.find((it) => it.post_number === 1);
  return topic.deleted_at || (opening && whyNotShown(opening)) ? "hidden" : undefined;
}

export const shownPosts = (topic: Topic): Post[] =>
  whyTopicNotShown(topic) ? [] : topic.post_stream.posts.filter((post) => !whyNotShown(post));

export const likesOf = ({ actions_summary: actions }: Pick<Post, "actions_summary">): number =>
  actions.find(({ id }) => id === LIKE)?.count ?? 0;

/** A post whose author was deleted names nobody. */
export const authorOf = ({ user_id: id, username, name, avatar_template }: Post): Person =>
  username
    ? { id: id ?? 0, username, name, avatar_template }
    : { id: 0, username: "anonymous", name: "Anonymous" };

export const isRegular = (post: Post): boolean => post.post_type === POST_TYPES.regular;
