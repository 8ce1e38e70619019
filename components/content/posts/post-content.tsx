"use client";

import { useState, type MouseEvent, type ReactNode } from "react";
import type { CardView } from "@/lib/content/cards/card";
import type { BarePostView, PostAnswer } from "@/lib/content/posts/view";
import { api } from "../../platform/api/client";
import { isPlainClick } from "../../platform/ui/is-plain-click";
import { onDemand } from "../../platform/ui/on-demand";
import { Prose } from "../../platform/ui/prose";
import { Gallery } from "../media/gallery";
import { Clamp } from "./clamp";
import { isLong } from "./is-long";
import { LongText } from "./long-text";
import { Poll } from "./poll";

const Lightbox = onDemand(async () => (await import("../media/lightbox")).Lightbox);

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
      {({ html, media }) => <Parts post={{ ...post, html, media }} />}
    </LongText>
  ) : (
    <Parts post={post} />
  );
  return isClamped && isLong(post.html) ? <Clamp post={post}>{content}</Clamp> : content;
}

function Parts({ post }: { post: BarePostView }): ReactNode {
  const { html, media, poll, card } = post;
  const [opened, setOpened] = useState<string | null>();
  const [open] = useState(() => (click: MouseEvent): void => {
    const picture = (click.target as Element).closest(".picture");
    if (!picture || !isPlainClick(click)) return;
    click.preventDefault();
    setOpened(picture.getAttribute("href"));
  });
  return (
    <>
      {html && <Prose html={html} onClick={open} />}
      {(media[0] ?? poll ?? card) && (
        <div onClick={open} className="extras">
          {poll && <Poll post={post} poll={poll} />}
          <Gallery media={media} />
          {card && <Card card={card} />}
        </div>
      )}
      {opened && <Lightbox media={media} url={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

function Card({
  card: { url, host, title, description, imageUrl },
}: {
  card: CardView;
}): ReactNode {
  return (
    <a href={url} rel="nofollow ugc" className="link-card">
      {imageUrl && <img src={imageUrl} alt="" loading="lazy" />}
      <span>{host}</span>
      <bdi>{title}</bdi>
      <bdi>{description}</bdi>
    </a>
  );
}

async function loadPost({ id }: BarePostView): Promise<BarePostView> {
  return (await api<PostAnswer>("GET", `/posts/${id}`)).post;
}
