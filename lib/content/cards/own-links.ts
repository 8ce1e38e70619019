// A link to this site is described with each reading, as far as the reader may see what it leads to.
import { inArray } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import { idsByHandle } from "@/lib/accounts/find-account";
import { presentAccounts } from "@/lib/accounts/present-accounts";
import type { Viewer } from "@/lib/accounts/viewer";
import { findForums } from "@/lib/content/forums/forum";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { roomFor } from "@/lib/content/posts/answer-room";
import { loadPosts } from "@/lib/content/posts/load-posts";
import { valueOf } from "@/lib/lists/page";
import { groupBy } from "@/lib/platform/collections";
import { idSchema } from "@/lib/platform/ids/id";
import { hostOf, type CardView, type OwnLink } from "./card";

type Facts = Pick<CardView, "title" | "description" | "imageUrl">;
type Describe = (viewer: Viewer, names: string[]) => Promise<[name: string, Facts][]>;

const DESCRIBERS = {
  async post(viewer, ids) {
    const loaded = await loadPosts(viewer, ids, { room: roomFor("inner"), quoted: ids });
    const shown = loaded.filter(({ isHidden, repostOf }) => !isHidden && !repostOf);
    return shown.map(({ post: { id, threadTitle, author, html } }) => [
      id,
      { title: threadTitle ?? author.name, description: excerptOf(html), imageUrl: author.avatar },
    ]);
  },
  async forum(viewer, slugs) {
    const found = await findForums(viewer, inArray(forums.slug, slugs));
    return found.map(({ slug, name, description }) => [
      slug,
      { title: name, description, imageUrl: null },
    ]);
  },
  async account(viewer, handles) {
    const slots = await presentAccounts(viewer, [...(await idsByHandle(handles)).values()]);
    return slots
      .flatMap((slot) => valueOf(slot) ?? [])
      .map(({ handle, name, avatar }) => [
        handle.toLowerCase(),
        { title: name, description: `@${handle}`, imageUrl: avatar },
      ]);
  },
} satisfies Record<string, Describe>;

interface Target {
  url: string;
  kind: keyof typeof DESCRIBERS;
  name: string;
}

function targetOf({ url, path }: OwnLink): Target[] {
  const [, section, name = "", query] = /^\/([tpfu])\/([\w.-]+)\/?(?:\?(.*))?$/.exec(path) ?? [];
  const post = new URLSearchParams(query).get("around") ?? (/[tp]/.test(section ?? "") && name);
  if (post) return idSchema.safeParse(post).success ? [{ url, kind: "post", name: post }] : [];
  return section
    ? [{ url, kind: section === "f" ? "forum" : "account", name: name.toLowerCase() }]
    : [];
}

/** Gives the cards by their address. */
export async function describeOwnLinks(
  viewer: Viewer,
  links: OwnLink[],
): Promise<Map<string, CardView>> {
  const cards = new Map<string, CardView>();
  for (const [kind, targets] of groupBy(links.flatMap(targetOf), (it) => it.kind)) {
    const described = new Map<string, Facts>(
      await DESCRIBERS[kind](
        viewer,
        targets.map(({ name }) => name),
      ),
    );
    for (const { url, name } of targets) {
      const facts = described.get(name);
      if (facts) cards.set(url, { url, host: hostOf(url), ...facts });
    }
  }
  return cards;
}
