import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { PostLocation } from "@/lib/content/posts/location";
import type { Id } from "@/lib/platform/ids/id";
import { AttachLocation } from "../../discovery/feeds/attach-place";
import { Composer, type Writing } from "../../publishing/composer/composer";
import { useDraft } from "../../publishing/composer/drafts";
import { useIsOn } from "../../site/providers";
import { useClosureNote } from "../forums/live-thread";
import { afterSending } from "./after-sending";
import { sendPost, type Destination } from "./requests";

interface PostComposerProps {
  purpose: string;
  /** By default, the author's profile. */
  to?: Destination;
  /** Shows the post once it is published. Without it, a toast links to the post. */
  show: ((id: Id) => void) | undefined;
}

export function PostComposer({ purpose, to, show }: PostComposerProps): ReactNode {
  const t = useTranslations("posts");
  const draft = useDraft(purpose);
  const [place, setPlace] = useState<PostLocation>();
  const hasNearby = useIsOn("nearby");
  const closure = useClosureNote();

  async function send(writing: Writing, key: string): Promise<void> {
    const post = await sendPost({ ...to, ...writing, place }, key);
    setPlace(undefined);
    afterSending(post, show);
  }

  if (!to) {
    const extras = hasNearby && <AttachLocation place={place} onChange={setPlace} />;
    return <Composer {...{ draft, send, extras }} verb={t("post")} label={t("yourPost")} />;
  }
  return (
    <Composer
      {...{ draft, send }}
      obstacle={closure}
      verb={t(to.threadId ? "reply" : "comment")}
      label={t(to.threadId ? "yourReply" : "yourComment")}
    />
  );
}
