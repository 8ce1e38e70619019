"use client";

import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { createContext, use, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { ConversationView, MessageView } from "@/lib/delivery/messages/view";
import type { Id } from "@/lib/platform/ids/id";
import { LongText } from "../../content/posts/long-text";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { useWhenRead } from "../../list/use-when-read";
import { api, loadItem } from "../../platform/api/client";
import { useWatched } from "../../platform/api/use-watched";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { Prose } from "../../platform/ui/prose";
import { Time } from "../../platform/ui/time";
import { useSite } from "../../site/providers";
import { Shell } from "../../site/shell";
import { NewMessage } from "./new-message";
import { ReportMessage } from "./report-message";
import { reportRead } from "./report-read";
import { useTitleOf } from "./title";

const MESSAGES: ItemKind<MessageView> = {
  noun: "message",
  Item: Message,
  Summary: ({ value }) => <span className="block truncate">{excerptOf(value.html)}</span>,
};

const Current = createContext<Pick<ConversationView, "id" | "isGroup" | "members">>({
  id: "",
  isGroup: false,
  members: [],
});

interface MessageListProps extends Pick<ListProps<MessageView>, "start"> {
  conversation: ConversationView;
}

export function MessageList({ start, conversation: first }: MessageListProps): ReactNode {
  const t = useTranslations("conversations");
  const route = `/conversations/${first.id}`;
  const { conversation } = useWatched(route, `${route}/messages`, { conversation: first });
  const title = useTitleOf(conversation, useSite().viewer);

  const leave = (): Promise<void> => api("DELETE", route).then(() => location.assign("/messages"));
  const intro = (
    <div className="row space-y-2">
      <p className="text-sm text-muted">
        {conversation.members.map(({ account: { handle } }) => (
          <a key={handle} href={`/u/${handle}`} className="mr-2 inline-block hover:underline">
            @{handle}
          </a>
        ))}
      </p>
      {conversation.isGroup && (
        <Actions>
          <ActionButton warns={t("leaveText")} act={leave}>
            {t("leave")}
          </ActionButton>
        </Actions>
      )}
    </div>
  );
  return (
    <Current value={conversation}>
      <Shell
        title={title}
        parent={{ label: t("title"), href: "/messages" }}
        section="conversations"
      >
        <List
          kind={MESSAGES}
          {...{ start, intro }}
          label={title}
          followsEnd
          action={<NewMessage conversation={conversation} />}
        />
      </Shell>
    </Current>
  );
}

function Message({ value, position }: { value: MessageView; position: number | null }): ReactNode {
  const { id, author, publishedAt } = value;
  const conversation = use(Current);
  const { viewer } = useSite();
  const isOwn = author.id === viewer.id;
  useWhenRead(id, () => reportRead(conversation.id, id, publishedAt));

  return (
    <div className={clsx("message flex flex-col gap-1", isOwn ? "items-end" : "items-start")}>
      <p className="max-w-full text-xs text-muted wrap-anywhere">
        <bdi className="font-semibold text-ink">{author.name}</bdi> · <Time value={publishedAt} />
        {isOwn && position && <Receipt position={position} authorId={author.id} />}
      </p>
      <div
        className={clsx("group flex w-full flex-wrap items-center gap-x-1", isOwn && "justify-end")}
      >
        <div
          className={clsx(
            "max-w-[85%] space-y-2 rounded-2xl px-3 py-2",
            isOwn ? "bg-highlight" : "bg-wash",
          )}
        >
          <LongText
            value={value}
            loadWhole={() =>
              loadItem<MessageView>(`/conversations/${conversation.id}/messages`, id)
            }
          >
            {({ html }) => <Prose html={html} />}
          </LongText>
        </div>
        {!isOwn && canWrite(viewer) && <ReportMessage id={id} />}
      </div>
    </div>
  );
}

function Receipt({ position, authorId }: { position: number; authorId: Id }): ReactNode {
  const t = useTranslations("conversations");
  const { isGroup, members } = use(Current);
  const readers = members.filter(
    ({ account, readTo }) => account.id !== authorId && (readTo ?? 0) >= position,
  );
  if (readers.length === 0) return null;
  return ` · ${isGroup ? t("readBy", { count: readers.length }) : t("read")}`;
}
