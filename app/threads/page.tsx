import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { describePage } from "@/app/_lib/metadata";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { AllThreads } from "./all-threads";

export async function generateMetadata(props: RouteProps): Promise<Metadata> {
  const t = await getTranslations("sections");
  return describePage({ title: t("threads"), path: "/threads", query: await queryOf(props) });
}

export default async function ThreadsPage(props: RouteProps): Promise<ReactNode> {
  return <AllThreads query={await queryOf(props)} />;
}
