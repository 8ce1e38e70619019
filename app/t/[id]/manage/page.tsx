import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { partOr404 } from "@/app/_lib/part-or-404";
import { loadOr404, type RouteProps } from "@/app/_lib/request";
import { forumNames, moderatorOr404 } from "@/app/_lib/staff";
import { MergeForm } from "@/components/moderation/merge-form";
import { ThreadForm } from "@/components/moderation/thread-form";
import { Shell } from "@/components/site/shell";
import { getThread } from "@/lib/content/forums/present-threads";
import { idSchema } from "@/lib/platform/ids/id";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("forums"))("manage"), robots: { index: false } };
}

export default async function ManageThreadPage({ params }: RouteProps<"id">): Promise<ReactNode> {
  await partOr404("forum");
  const { id } = await params;
  const moderator = await moderatorOr404(`/t/${id}/manage`);
  const t = await getTranslations("forums");
  const thread = await loadOr404(idSchema, id, (id) => getThread(moderator, id));
  if (!thread.mayModerate) notFound();
  return (
    <Shell title={t("manage")} parent={{ label: thread.title, href: `/t/${id}` }} width="narrow">
      <ThreadForm thread={thread} forums={await forumNames(moderator)} />
      <MergeForm id={thread.id} />
    </Shell>
  );
}
