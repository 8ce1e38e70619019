import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { partOr404 } from "@/app/_lib/part-or-404";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { PostList } from "@/components/content/posts/post-list";
import { CircleForm } from "@/components/discovery/feeds/circle-form";
import { SectionTabs } from "@/components/site/section-tabs";
import { Shell } from "@/components/site/shell";
import { circleSchema, nearbyPosts } from "@/lib/discovery/feeds/nearby";
import { DEFAULT_RADIUS_KM } from "@/lib/platform/limits";

const path = "/nearby";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("sections"))("nearby"), robots: { index: false } };
}

export default async function NearbyPage(props: RouteProps): Promise<ReactNode> {
  await partOr404("nearby");
  const t = await getTranslations("sections");
  const label = t("nearby");
  const frame = { title: t("explore"), section: "explore", cards: <SiteCards /> } as const;
  const query = await queryOf(props);
  const { latitude = "", longitude = "", radius = String(DEFAULT_RADIUS_KM) } = query;
  const circle = { latitude, longitude, radius };
  const isGiven = circleSchema.safeParse(circle).success;
  const intro = (
    <>
      <SectionTabs current="nearby" />
      <CircleForm circle={circle} isWrong={!isGiven && latitude + longitude !== ""} />
    </>
  );
  if (!isGiven)
    return (
      <Shell {...frame}>
        {intro}
        <p className="pt-16 text-center text-muted">{t("nearbyEmpty")}</p>
      </Shell>
    );

  const start = await loadList(nearbyPosts, {
    endpoint: path,
    path,
    params: circle,
    keep: circle,
    query,
  });
  return (
    <Shell {...frame}>
      <PostList start={start} label={label} intro={intro} showContext />
    </Shell>
  );
}
