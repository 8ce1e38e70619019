import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { describeDesk, DeskShell, openDesk } from "@/app/_lib/staff";
import { NewForum } from "@/components/content/forums/new-forum";
import { ForumEditor } from "@/components/moderation/admin/forum-editor";
import { allForums } from "@/lib/content/forums/list-definitions";

export const generateMetadata = (): Promise<Metadata> => describeDesk("forums");

export default async function ForumsPage(props: RouteProps): Promise<ReactNode> {
  const { path, ...desk } = await openDesk("forums");
  const start = await loadList(allForums, {
    endpoint: "/forums",
    path,
    query: await queryOf(props),
  });
  return (
    <DeskShell desk="forums" actions={<NewForum />}>
      <ForumEditor start={start} {...desk} />
    </DeskShell>
  );
}
