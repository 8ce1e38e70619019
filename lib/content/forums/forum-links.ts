// The forums that the frame of every page links to.
import { isNull } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import { MAX_FORUM_LINKS } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { remembered } from "@/lib/platform/postgres/remembered";
import type { Forum } from "./entries";

export type ForumLink = Pick<Forum, "slug" | "name">;

const FRESH_MS = 1000;

const links = remembered<ForumLink[]>("forum-links", FRESH_MS, async () =>
  db()
    .select({ slug: forums.slug, name: forums.name })
    .from(forums)
    .where(isNull(forums.deletedAt))
    .orderBy(forums.createdAt, forums.id)
    .limit(MAX_FORUM_LINKS),
);

export const listForumLinks = (): Promise<ForumLink[]> => links.read();

export const forgetForumLinks = (): void => links.forget();
