import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { cache, type ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { describePage } from "@/app/_lib/metadata";
import { currentViewer, loadOr404, queryOf, type Query, type RouteProps } from "@/app/_lib/request";
import { SearchMarks } from "@/app/_lib/search-marks";
import { ThreadList } from "@/components/content/forums/thread-list";
import { PostList } from "@/components/content/posts/post-list";
import { Shell } from "@/components/site/shell";
import { TrafficSwitch } from "@/components/site/traffic-switch";
import { handleSchema } from "@/lib/accounts/account";
import { userThreads } from "@/lib/content/forums/list-definitions";
import { profilePosts, profileReplies, userMedia } from "@/lib/content/posts/list-definitions";
import { getProfile, type Profile } from "@/lib/content/profiles/get-profile";
import { demoSetting } from "@/lib/lab/demo/demo";
import { isSwitchedOff } from "@/lib/site/switched-off";
import { ProfileIntro, profileTabs, type ProfileTab } from "./profile-intro";

const POST_LISTS = { posts: profilePosts, replies: profileReplies, media: userMedia };

const loadProfile = cache((raw: string) =>
  loadOr404(handleSchema, raw, async (handle) => getProfile(handle, await currentViewer())),
);

export async function generateMetadata(props: RouteProps<"handle">): Promise<Metadata> {
  const t = await getTranslations("kinds.post");
  const { name, handle, counts } = await loadProfile((await props.params).handle);
  return describePage({
    title: `${name} (@${handle})`,
    description: t("count", { count: counts.posts + counts.replies }),
    path: `/u/${handle}`,
    query: await queryOf(props),
    hasFeed: !(await isSwitchedOff("timeline")),
  });
}

export default async function ProfilePage(props: RouteProps<"handle">): Promise<ReactNode> {
  const profile = await loadProfile((await props.params).handle);
  const { id, handle, name } = profile;
  const viewer = await currentViewer();
  const query = await queryOf(props);
  const tab = chooseTab(await profileTabs(), profile, query);
  const where = {
    endpoint: `/users/${handle}/${tab}`,
    path: `/u/${handle}`,
    params: { handle },
    query,
    keep: { tab: tab === "posts" && profile.counts.posts > 0 ? undefined : tab },
  };
  const parent = { label: (await getTranslations("sections"))("home"), href: "/" };
  const frame = { title: name, parent, searchIn: { author: handle } };

  if (tab === "threads") {
    const start = await loadList(userThreads, where);
    return (
      <Shell {...frame}>
        <ThreadList
          start={start}
          label={name}
          intro={<ProfileIntro profile={profile} current={tab} />}
        />
      </Shell>
    );
  }

  const start = await loadList(POST_LISTS[tab], where);
  const current = start.address.order === "hot" ? "hot" : tab;
  const isGenerated = (await demoSetting.read())?.tour?.profiles.includes(handle);
  return (
    <Shell {...frame}>
      <SearchMarks query={query}>
        <PostList
          start={start}
          label={name}
          intro={<ProfileIntro {...{ profile, current }} />}
          tools={isGenerated && tab === "posts" && <TrafficSwitch list={{ handle }} />}
          showsOwnPosts={viewer.id === id && current === "posts"}
          showContext
        />
      </SearchMarks>
    </Shell>
  );
}

/** Defaults to the tab that has content. A link to a position that names no tab means the posts tab. */
function chooseTab(
  tabs: ProfileTab[],
  { counts }: Profile,
  { tab, around, pin, cursor }: Query,
): ProfileTab {
  const named = tabs.find((name) => name === tab);
  if (named) return named;
  if (!tabs.includes("posts")) return "replies";
  if (around ?? pin ?? cursor) return "posts";
  return counts.posts === 0 && counts.replies > 0 ? "replies" : "posts";
}
