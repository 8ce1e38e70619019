"use client";

import { useTranslations } from "next-intl";
import { useEffect, type ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import type { PostView } from "@/lib/content/posts/view";
import type { PackedStart } from "../../list/address";
import { onDemand } from "../../platform/ui/on-demand";
import { useSite } from "../../site/providers";
import { Shell } from "../../site/shell";
import { NewAnswer } from "../posts/new-answer";
import { PostList } from "../posts/post-list";
import { LiveThread, useClosure, useThread } from "./live-thread";
import { ReadingControls } from "./reading-controls";
import { ThreadHeading } from "./thread-heading";

const TrafficSwitch = onDemand(
  async () => (await import("../../site/traffic-switch")).TrafficSwitch,
  () => <div className="min-h-9" />,
);
const LateAnswer = onDemand(async () => (await import("./thread-news")).LateAnswer);
const MergedNote = onDemand(async () => (await import("./thread-news")).MergedNote);

interface ThreadPageProps {
  /** As it was when the page was rendered. */
  thread: ThreadView;
  start: PackedStart<PostView>;
  /** The card of `thread.answerId`. The server renders it, so that its code is not in every page. */
  answerCard: ReactNode;
  /** Undefined for a visitor. */
  isWatching: boolean | undefined;
}

/** A thread's page, with the title, forum and Reply control that the thread has now. */
export function ThreadPage(props: ThreadPageProps): ReactNode {
  return (
    <LiveThread thread={props.thread}>
      <AsItIsNow {...props} />
    </LiveThread>
  );
}

function AsItIsNow({ thread, start, answerCard, isWatching }: ThreadPageProps): ReactNode {
  const t = useTranslations("forums");
  const { name: site, isDemo } = useSite();
  const isClosed = useClosure() !== undefined;
  const state = useThread();
  const now = state === "gone" ? undefined : { ...thread, ...state };
  const title = now?.title ?? t("gone");
  const { id } = thread;
  const answerId = now?.answerId ?? undefined;
  const answer =
    answerId && (answerId === thread.answerId ? answerCard : <LateAnswer id={answerId} />);
  const onlyAuthor = start.address.settings.author;
  useEffect(() => void (document.title = `${title} · ${site}`), [title, site]);

  return (
    <Shell
      title={title}
      restingTitle={now?.forumName}
      parent={
        now
          ? { label: now.forumName, href: `/f/${now.forum}` }
          : { label: t("title"), href: "/forums" }
      }
      actions={
        now &&
        isWatching !== undefined && <ReadingControls of={{ thread: id }} isWatching={isWatching} />
      }
      forum={now?.forum}
      searchIn={{ thread: id }}
    >
      {now?.isMerged && <MergedNote id={id} />}
      <PostList
        {...{ start, isClosed, answerId, answer }}
        threadId={id}
        starter={thread.author.id}
        label={title}
        intro={now && <ThreadHeading thread={now} onlyAuthor={onlyAuthor} />}
        action={<NewAnswer to={{ threadId: id }} isForElsewhere={onlyAuthor !== undefined} />}
        tools={isDemo && <TrafficSwitch list={{ threadId: id }} />}
      />
    </Shell>
  );
}
