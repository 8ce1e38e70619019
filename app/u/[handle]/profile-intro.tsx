import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer } from "@/app/_lib/request";
import { PinnedPost } from "@/components/content/profiles/pinned-post";
import { ProfileCard } from "@/components/content/profiles/profile-card";
import { Tabs } from "@/components/platform/ui/tabs";
import { mutualsOf } from "@/lib/accounts/relations/closeness";
import { readRelations } from "@/lib/accounts/relations/read-relations";
import { presentPosts } from "@/lib/content/posts/present-posts";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { valueOf } from "@/lib/lists/page";
import { site } from "@/lib/site/site";

const PROFILE_TABS = ["posts", "replies", "threads", "media"] as const;
export type ProfileTab = (typeof PROFILE_TABS)[number];

/** A profile has no tab for a part of the site that is off. */
export async function profileTabs(): Promise<ProfileTab[]> {
  const { timeline, forum } = await site.read();
  return PROFILE_TABS.filter(
    (tab) => (tab !== "posts" || timeline) && (tab !== "threads" || forum),
  );
}

/** What stands above a profile's list. */
export async function ProfileIntro({
  profile,
  current,
}: {
  profile: Profile;
  current: ProfileTab | "hot";
}): Promise<ReactNode> {
  const t = await getTranslations("posts");
  const viewer = await currentViewer();
  const { id, handle, counts, pinnedPostId } = profile;
  const other = viewer.id !== null && viewer.id !== id ? viewer : undefined;
  const [relation] = other ? await readRelations(other, [id]) : [];
  const mutuals = other && (await mutualsOf(other, [id]))(id);
  const [pinned] =
    pinnedPostId && current === "posts" ? await presentPosts(viewer, [pinnedPostId]) : [];

  const names = await profileTabs();
  const tabs = names.map((tab) => ({
    label: t(`${tab}Tab`),
    count: counts[tab],
    href: `/u/${handle}?tab=${tab}`,
    isCurrent: tab === current,
  }));
  const hot = {
    label: t("hotTab"),
    href: `/u/${handle}?tab=posts&order=hot`,
    isCurrent: current === "hot",
  };
  return (
    <>
      <ProfileCard {...{ profile, relation, mutuals }} />
      <Tabs
        label={t("profile")}
        tabs={counts.posts > 1 && names.includes("posts") ? [...tabs, hot] : tabs}
      />
      {current === "posts" && <PinnedPost handle={handle} first={valueOf(pinned)} />}
    </>
  );
}
