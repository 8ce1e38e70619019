import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { z } from "zod";
import { loadList } from "@/app/_lib/load-list";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { OwnFollowerList } from "@/components/accounts/relations/own-followers";
import { PeopleList } from "@/components/accounts/relations/people-list";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell } from "@/components/site/shell";
import { handleSchema } from "@/lib/accounts/account";
import { profileFollowers, profileFollowing } from "@/lib/accounts/relations/list-definitions";
import { getProfile } from "@/lib/content/profiles/get-profile";

type Props = RouteProps<"handle" | "side">;

const sideSchema = z.enum(["following", "followers"]);
const LISTS = { following: profileFollowing, followers: profileFollowers };

const sideOf = async ({ params }: Props): Promise<keyof typeof LISTS> =>
  loadOr404(sideSchema, (await params).side, (side) => Promise.resolve(side));

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: (await getTranslations("follows"))(await sideOf(props)) };
}

export default async function FollowsPage(props: Props): Promise<ReactNode> {
  const t = await getTranslations("follows");
  const [side, viewer] = [await sideOf(props), await currentViewer()];
  const { id, handle, name, counts } = await loadOr404(
    handleSchema,
    (await props.params).handle,
    (handle) => getProfile(handle, viewer),
  );
  const path = `/u/${handle}/${side}`;
  const query = await queryOf(props);
  const start = await loadList(LISTS[side], {
    endpoint: `/users/${handle}/${side}`,
    path,
    params: { handle },
    query,
  });

  const label = t(side);
  const People = side === "followers" && viewer.id === id ? OwnFollowerList : PeopleList;
  const tabs = sideSchema.options.map((it) => ({
    label: t(it),
    count: counts[it],
    href: `/u/${handle}/${it}`,
    isCurrent: it === side,
  }));
  const intro = <Tabs label={t("label")} tabs={tabs} />;
  return (
    <Shell title={name} parent={{ label: name, href: `/u/${handle}` }}>
      <People start={start} label={label} intro={intro} />
    </Shell>
  );
}
