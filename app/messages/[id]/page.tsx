import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import {
  loadOr404,
  memberOrSignIn,
  queryOf,
  type Query,
  type RouteProps,
} from "@/app/_lib/request";
import { MessageList } from "@/components/delivery/messages/message-list";
import type { Member } from "@/lib/accounts/viewer";
import { conversationMessages, getConversation } from "@/lib/delivery/messages/read-messages";
import { findFirstUnread } from "@/lib/delivery/messages/reading";
import type { ConversationView } from "@/lib/delivery/messages/view";
import { idSchema } from "@/lib/platform/ids/id";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("conversations"))("title"), robots: { index: false } };
}

export default async function ConversationPage(props: RouteProps<"id">): Promise<ReactNode> {
  const { id } = await props.params;
  const path = `/messages/${id}`;
  const member = await memberOrSignIn(path);
  const conversation = await loadOr404(idSchema, id, (id) => getConversation(member, id));
  const asked = await queryOf(props);
  const start = await loadList(conversationMessages, {
    endpoint: `/conversations/${id}/messages`,
    path,
    params: { id },
    query: Object.keys(asked).length > 0 ? asked : await whereToResume(member, conversation),
  });

  return <MessageList start={start} conversation={conversation} />;
}

async function whereToResume(
  member: Member,
  { id, lastMessage }: ConversationView,
): Promise<Query> {
  const around = (await findFirstUnread(member, id)) ?? lastMessage?.id;
  return around ? { around, resume: "1" } : { page: "last" };
}
