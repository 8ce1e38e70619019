import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { staffOr404 } from "@/app/_lib/staff";
import { NoteList } from "@/components/moderation/notes";
import { Shell } from "@/components/site/shell";
import { isStaff } from "@/lib/access/roles";
import { handleSchema } from "@/lib/accounts/account";
import { getMember } from "@/lib/accounts/find-account";
import { notesAboutAccount } from "@/lib/moderation/notes/read-notes";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("moderation.notes"))("title"), robots: { index: false } };
}

export default async function NotesPage(props: RouteProps<"handle">): Promise<ReactNode> {
  const named = (await props.params).handle;
  await staffOr404(`/moderation/accounts/${named}/notes`);
  const title = (await getTranslations("moderation.notes"))("title");
  const account = await loadOr404(handleSchema, named, getMember);
  const { handle } = account;
  const parent = { label: `@${handle}`, href: `/moderation/accounts/${handle}` };
  const start = await loadList(notesAboutAccount, {
    endpoint: `/users/${handle}/notes`,
    path: `${parent.href}/notes`,
    params: { handle },
    query: await queryOf(props),
  });
  return (
    <Shell {...{ title, parent }}>
      <NoteList start={start} label={title} about={{ handle, isFixed: isStaff(account) }} />
    </Shell>
  );
}
