"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Role } from "@/lib/accounts/account";
import type { BarePostView } from "@/lib/content/posts/view";
import { withParams } from "../../platform/api/client";
import { Avatar } from "../../platform/ui/avatar";
import { grouped } from "../../platform/ui/formats";
import { Icon } from "../../platform/ui/icon";
import { Ago } from "../../platform/ui/ago";
import { useIsOn } from "../../site/providers";
import { pageOf } from "./paths";

interface BylineProps {
  post: BarePostView;
  /** Its author started the thread. */
  isStarter?: boolean;
  isAnswer?: boolean;
  /** Its position in the list, if that is worth showing. */
  position?: number | null;
}

/** Who wrote a post and when, on one line. It is the first child of a `.post` or an `.inset`. */
export function Byline({ post, isStarter, isAnswer, position }: BylineProps): ReactNode {
  const t = useTranslations("list");
  const { author } = post;
  return (
    <div className="byline">
      <a href={`/u/${author.handle}`}>
        <Avatar account={author} />
        <bdi>{author.name}</bdi>
      </a>
      {author.role && <Tag name={author.role} />}
      {isStarter && <Tag name="starter" />}
      {post.audience === "followers" && <Tag name="followersOnly" />}
      {isAnswer && <AnswerTag />}
      <span className="handle">{`@${author.handle}`}</span>
      <a href={pageOf(post)}>
        <Ago value={post.publishedAt} />
      </a>
      {(post.editedAt ?? post.place) && <Details post={post} />}
      {position && <span className="number">{t("number", { position: grouped(position) })}</span>}
    </div>
  );
}

function Tag({ name }: { name: Role | "starter" | "followersOnly" }): ReactNode {
  const t = useTranslations();
  return (
    <span className="badge">
      {t(
        name === "starter" || name === "followersOnly"
          ? `posts.${name}`
          : `moderation.roles.${name}`,
      )}
    </span>
  );
}

function AnswerTag(): ReactNode {
  return <span className="badge solved">{useTranslations("posts")("answer")}</span>;
}

function Details({ post: { id, editedAt, place } }: { post: BarePostView }): ReactNode {
  const t = useTranslations("posts");
  const near =
    useIsOn("nearby") &&
    place &&
    t("near", { latitude: place.latitude.toFixed(2), longitude: place.longitude.toFixed(2) });
  return (
    <>
      {editedAt && (
        <a
          href={`/p/${id}/history`}
          rel="nofollow"
          title={t("edited")}
          className="flex self-center p-1"
        >
          <Icon name="write" />
          <span className="sr-only">{t("edited")}</span>
        </a>
      )}
      {near && (
        <a
          href={withParams("/nearby", place)}
          rel="nofollow"
          title={near}
          className="flex self-center p-1"
        >
          <Icon name="place" />
          <span className="sr-only">{near}</span>
        </a>
      )}
    </>
  );
}
