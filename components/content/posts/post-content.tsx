"use client";

import type { ReactNode } from "react";
import type { BarePostView, PostAnswer } from "@/lib/content/posts/view";
import { api } from "../../platform/api/client";
import { Prose } from "../../platform/ui/prose";
import { Gallery } from "../media/gallery";
import { Clamp } from "./clamp";
import { isLong } from "./is-long";
import { LongText } from "./long-text";

export interface PostContentProps {
  post: BarePostView;
  /** Loads the full text, for a post that `GET /posts/:id` does not return, or returns in another version. */
  loadWhole?(): Promise<BarePostView | undefined>;
  /** If it is long, only its start shows at first. */
  isClamped?: boolean;
}

export function PostContent({ post, loadWhole, isClamped }: PostContentProps): ReactNode {
  const content = post.isExcerpt ? (
    <LongText value={post} loadWhole={loadWhole ?? (() => loadPost(post))}>
      {textAndMedia}
    </LongText>
  ) : (
    textAndMedia(post)
  );
  return isClamped && isLong(post.html) ? <Clamp post={post}>{content}</Clamp> : content;
}

function textAndMedia({ html, media }: BarePostView): ReactNode {
  return (
    <>
      {html && <Prose html={html} />}
      {media.length > 0 && <Gallery media={media} />}
    </>
  );
}

async function loadPost({ id }: BarePostView): Promise<BarePostView> {
  return (await api<PostAnswer>("GET", `/posts/${id}`)).post;
}
