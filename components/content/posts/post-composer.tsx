import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import type { PostLocation } from "@/lib/content/posts/location";
import type { Id } from "@/lib/platform/ids/id";
import { AttachLocation } from "../../discovery/feeds/attach-place";
import { Composer } from "../../publishing/composer/composer";
import type { Writing } from "../../publishing/composer/writing";
import { useDraft } from "../../publishing/composer/drafts";
import { useIsOn } from "../../site/providers";
import { useClosureNote } from "../forums/live-thread";
import { afterSending } from "./after-sending";
import { AudienceChoice, useAudience } from "./audience-choice";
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
  const audience = useAudience(draft, !to);
  const closure = useClosureNote();

  async function send(writing: Writing, key: string): Promise<void> {
    const post = await sendPost(
      {
        ...to,
        ...writing,
        place: audience.value === "public" ? place : undefined,
        audience: to ? undefined : audience.value,
      },
      key,
    );
    setPlace(undefined);
    afterSending(post, show);
  }

  if (!to) {
    const extras = (
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <AudienceChoice draft={draft} {...audience} />
        {hasNearby && audience.value === "public" && (
          <AttachLocation place={place} onChange={setPlace} />
        )}
      </div>
    );
    return (
      <Composer
        {...{ draft, send, extras }}
        isBusy={!audience.value}
        verb={t("post")}
        label={t("yourPost")}
      />
    );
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
