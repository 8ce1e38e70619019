"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { canWrite } from "@/lib/access/roles";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { ConversationView } from "@/lib/delivery/messages/view";
import { LinkRow } from "../../content/forums/link-row";
import { UnreadCount } from "../../content/forums/unread-count";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { Avatar } from "../../platform/ui/avatar";
import { Dock } from "../../platform/ui/dock";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";
import { Ago } from "../../platform/ui/ago";
import { useSite } from "../../site/providers";
import { goToConversation } from "./go-to-conversation";
import { useTitleOf } from "./title";

const CONVERSATIONS: ItemKind<ConversationView> = {
  noun: "conversation",
  Item: Conversation,
  Summary,
  isBrief: true,
};

export function ConversationList(props: ListProps<ConversationView>): ReactNode {
  return <List kind={CONVERSATIONS} {...props} />;
}

function Summary({ value }: { value: ConversationView }): ReactNode {
  return <span className="block truncate">{useTitleOf(value, useSite().viewer)}</span>;
}

function Conversation({ value }: { value: ConversationView }): ReactNode {
  const { viewer } = useSite();
  const { id, unread, lastMessage, members } = value;
  const other = members.find(({ account }) => account.id !== viewer.id) ?? members[0];
  return (
    <LinkRow
      href={`/messages/${id}`}
      title={useTitleOf(value, viewer)}
      picture={other && <Avatar account={other.account} />}
      figures={<UnreadCount count={unread} />}
    >
      {lastMessage && (
        <p className="flex-nowrap">
          <span className="truncate">
            <bdi>{lastMessage.author.name}</bdi>: {excerptOf(lastMessage.html)}
          </span>
          · <Ago value={lastMessage.publishedAt} />
        </p>
      )}
    </LinkRow>
  );
}

export function NewConversation(): ReactNode {
  const t = useTranslations("conversations");
  const [isOpen, setOpen] = useState(false);
  if (!canWrite(useSite().viewer)) return null;

  const start = ({ handles = "" }: Fields): Promise<void> =>
    goToConversation(handles.match(/[^\s@,，、]+/g) ?? []);
  return (
    <Dock label={t("new")} icon="plus" isInTopBar isOpen={isOpen} onChange={setOpen}>
      <Form
        verb={t("start")}
        submit={start}
        onCancel={() => setOpen(false)}
        refusals={{ not_found: t("noSuchAccount") }}
      >
        <Field
          label={t("with")}
          hint={t("withHint")}
          name="handles"
          autoComplete="off"
          autoCapitalize="none"
          autoFocus
          required
        />
      </Form>
    </Dock>
  );
}
