// A small site with some of everything that Dogear stores, and a way to read all of it.
import { expect } from "vitest";
import type { MediaView } from "@/lib/content/media/view";
import type { Id } from "@/lib/platform/ids/id";
import { importPath } from "@/lib/transfer/import/import-path";
import { actAs } from "./api";
import { outbox, STATUSES, toot } from "./archives";
import type { Client } from "./client";
import { makeThread, times } from "./content";
import { fileWith } from "./inputs";
import { picture, sampleFile, upload, VIDEOS } from "./media";
import { decideOn } from "./moderation";
import { runJobs } from "./site";

const READERS = ["root", "ada", "bo"];
export const ARCHIVE = outbox([
  toot(1),
  toot(2, { inReplyTo: `${STATUSES}/1` }),
  toot(3, { to: [] }),
]);
/** Its owner is nobody here, and one of its posts gets taken down. */
export const STRANGERS = outbox([toot(7), toot(8, { content: "Regretted" })]);

const STARTS = [
  ..."/me /forums /latest /home /conversations /tags/tag/posts /search?q=words /reviews".split(" "),
  ..."/site /groups /groups/patrons/members /forums/old /me/follow-requests".split(" "),
  ..."/me/bookmarks /me/mutes /me/muted-words /me/blocks /me/posts/unpublished /me/posts/private".split(
    " ",
  ),
  ..."/rosters/staff /rosters/suspended /leaderboards/all /threads /forums/general/watch".split(
    " ",
  ),
  "/users/bo/notes",
  "/tags",
  ...READERS.flatMap((it) =>
    ["", "/posts", "/replies", "/threads", "/media", "/followers", "/following"].map(
      (list) => `/users/${it}${list}`,
    ),
  ),
];

export async function writeEverything(): Promise<void> {
  const root = await actAs("root", "admin");
  const [ada, bo, gone] = [await actAs("ada"), await actAs("bo"), await actAs("gone")];
  await root.send("PATCH", "/rules", { words: ["held"] });
  await root.send("PATCH", "/site", {
    description: "Of everything",
    accent: "#1a6fb5",
    landing: "forums",
    rules: "Be *kind*",
    links: [{ label: "Shop", url: "shop.example" }],
    recommended: false,
    linkCards: true,
  });
  for (const name of ["logo", "icon"])
    await root.send("PUT", `/site/${name}`, await picture().png().toBuffer());
  await ada.send("PATCH", "/me", {
    name: "Ada",
    bio: "*Counts*",
    links: ["ada.example", "b.example/?a,b"],
  });
  await ada.send("PUT", "/me/muted-words", { words: ["unheard of", "剧透"] });
  await ada.send("PUT", "/me/avatar", await picture().png().toBuffer());
  await ada.send("PUT", "/me/banner", await picture().png().toBuffer());
  await root.ingest([
    { type: "account", handle: "cy", email: "cy@mail.example" },
    { type: "post", author: "bo", body: "Liked elsewhere", likes: 7, reposts: 2 },
    ...times(3, (n) => ({ type: "post", author: "bo", body: `Tied ${n}` })),
  ]);
  await root.send("PUT", "/users/cy/status", {
    status: "suspended",
    reason: "Rude",
    until: "2999-01-01T00:00:00Z",
  });
  for (const kind of ["warning", "note"])
    await root.send("POST", "/users/bo/notes", { kind, text: `A ${kind}` });
  const spammer = await actAs("spammer");
  await spammer.send("PATCH", "/me", { bio: "Pills" });
  await spammer.send("PUT", "/users/ada/follow");
  await root.send("PUT", "/users/spammer/purge");
  await importPath(fileWith(ARCHIVE), { as: "ada" });
  await importPath(fileWith(STRANGERS));
  await runJobs();
  const regretted = (await root.walk("/latest", { order: "oldest" }))[3];
  await root.send("POST", `/posts/${regretted}/take-down`, { reason: "No" });

  const media = [
    { id: (await upload(ada)).id, alt: "A square" },
    { id: (await upload(ada, Buffer.concat([VIDEOS.mp4(), Buffer.alloc(9e5)]))).id },
  ];
  const post = await ada.post({
    body: "First words #tag",
    media,
    place: { latitude: 1.5, longitude: 2 },
  });
  await ada.send("PATCH", `/posts/${post}`, { body: "Better words #tag", media: media.slice(1) });
  await ada.send("PUT", `/posts/${post}/pin`);
  await writePollsCardsAndFiles(root, ada, bo);
  const comment = await bo.post({ parentId: post, body: "Regretted" });
  await ada.post({ parentId: comment });
  await bo.remove(comment);
  await bo.remove(await bo.post({ body: "Regretted" }));
  await bo.post({ quoteId: post });
  for (const way of ["like", "bookmark", "share", "repost"])
    await bo.send("PUT", `/posts/${post}/${way}`);
  for (const fields of [{ draft: true }, { publishAt: "2999-01-01T00:00:00Z" }, { body: "held" }])
    await ada.post(fields);
  await decideOn(root, await bo.post({ body: "held" }), "No");

  const thread = await makeThread(root, 2, { forum: "general" });
  for (const who of [ada, gone]) await who.send("PUT", "/forums/general/watch");
  await gone.send("PUT", `/posts/${await gone.post({ body: "Regretted" })}/pin`);
  const moved = await bo.post({ threadId: thread.id, body: "Moved" });
  await ada.post({ parentId: moved });
  await root.send("POST", "/moves", {
    ids: [await ada.post({ threadId: thread.id })],
    newThread: { forum: "general", title: "Split" },
  });
  const orphaned = (
    await gone.send<{ thread: { id: Id } }>("POST", "/forums/general/threads", {
      title: "Orphaned",
      body: "Regretted",
    })
  ).thread.id;
  await root.send("POST", "/moves", { ids: [moved], threadId: orphaned });
  const stray = await makeThread(root, 1, { forum: "general" });
  await root.send("PUT", `/threads/${stray.id}/merge`, { into: thread.id });
  await root.send("PATCH", `/posts/${stray.id}`, { body: "Tidied", reason: "Too personal" });
  await root.send("PATCH", "/forums/general", { marksAnswers: true });
  await root.send("PUT", `/threads/${thread.id}/answer`, { postId: stray.ids[1] });
  await root.send("PATCH", `/threads/${thread.id}`, { pinned: true, locked: true });

  await writeAudiences(root, ada, bo);

  for (const handles of [["bo"], ["bo", "gone"]]) {
    const { id } = (
      await ada.send<{ conversation: { id: Id } }>("POST", "/conversations", { handles })
    ).conversation;
    for (const who of [bo, ada, ...(handles[1] ? [gone] : [])])
      await who.send("POST", `/conversations/${id}/messages`, { body: "Between us" });
  }
  for (const tie of ["ada/follow", "opener/mute", "replier/block"])
    await bo.send("PUT", `/users/${tie}`);
  await gone.send("DELETE", "/me", { handle: "gone" });
}

async function writePollsCardsAndFiles(root: Client, ada: Client, bo: Client): Promise<void> {
  const image = await upload(bo);
  const download = await bo.send<{ media: MediaView }>(
    "POST",
    "/media?name=说明.txt",
    Buffer.from("Notes"),
  );
  const id = await bo.post({
    body: `![Inside](${image.url})`,
    media: [image, download.media, await upload(bo, sampleFile("iphone.mov"))].map(({ id }) => ({
      id,
    })),
    poll: { options: ["Tea", "Coffee"], multiple: true, closesAt: "2999-01-01T00:00:00Z" },
  });
  await ada.send("PUT", `/posts/${id}/vote`, { options: [0, 1] });
  await root.send("PUT", `/posts/${id}/vote`, { options: [1] });

  const [name, url] = [`${"0".repeat(64)}.webp`, "https://tea.example/"];
  const records = [
    { type: "file", name, part: 0, data: (await picture().webp().toBuffer()).toString("base64") },
    {
      type: "post",
      author: "bo",
      body: url,
      card: { url, title: "Tea", description: "Hot", image: name },
    },
    { type: "post", author: "bo", body: "Old poll", poll: { options: ["A", "B"], votes: [3, 4] } },
  ];
  await importPath(fileWith(records.map((it) => JSON.stringify(it)).join("\n")));
}

/** A closed forum with a subforum, a post for followers, and a request to follow. */
async function writeAudiences(root: Client, ada: Client, bo: Client): Promise<void> {
  await root.send("POST", "/groups", { slug: "patrons", name: "Patrons" });
  await root.send("PUT", "/groups/patrons/members/ada");
  const access = { read: ["patrons"], reply: ["patrons"], start: ["staff"] };
  await root.send("POST", "/forums", { slug: "old", access, section: "Inside", color: "#aa0000" });
  await root.send("POST", "/forums", { slug: "later", section: "Outside" });
  await root.send("PATCH", "/forums/old", { slug: "lounge" });
  await root.send("POST", "/forums", { slug: "nook", parent: "lounge" });
  await root.send("PUT", "/forums/later/moderators/bo");
  await root.post({
    parentId: (await makeThread(root, 1, { forum: "nook" })).id,
    body: "Closed words #tag",
  });

  await ada.send("PUT", "/users/root/follow");
  await root.send("PATCH", "/me", { approvesFollowers: true });
  await bo.send("PUT", "/users/root/follow");
  await root.post({
    parentId: await root.post({ body: "Followers' words", audience: "followers" }),
  });
}

export interface Seen {
  handle: string;
  path: string;
  status: number;
  body: unknown;
}

type Value = Partial<
  Record<"id" | "slug" | "title" | "members" | "parentId" | "editedAt", string>
> & {
  counts?: { likes?: number };
};

/** All that some readers can reach, once the jobs have run. */
export async function readEverything(): Promise<Seen[]> {
  await runJobs();
  await runJobs();
  return crawl();
}

export async function crawl(otherStarts: string[] = []): Promise<Seen[]> {
  const seen: Seen[] = [];
  for (const handle of READERS) {
    const client = await actAs(handle);
    const queue = new Set([...STARTS, ...otherStarts]);
    for (const path of queue) {
      const { status, body } = await client.call("GET", path, { params: { limit: 200 } });
      seen.push({ handle, path, status, body });
      const { items = [] } = body as { items?: { value?: Value }[] };
      if (path === "/reviews") continue;
      for (const link of items.flatMap(({ value }) => linksOf(value ?? {}))) queue.add(link);
    }
  }
  return seen;
}

function linksOf({ id, slug, title, members, parentId, counts, editedAt }: Value): string[] {
  const links: [unknown, ...string[]][] = [
    [slug, `/forums/${slug}/threads`, `/forums/${slug}/pinned`],
    [title, `/threads/${id}/posts`],
    [members, `/conversations/${id}/messages`],
    [parentId, `/posts/${parentId}/comments?view=nested`],
    [counts?.likes, `/posts/${id}/likes`],
    [editedAt, `/posts/${id}/history`, `/posts/${id}/history?version=1`],
  ];
  return links.flatMap(([has, ...paths]) => (has ? paths : []));
}

/** Asks the same again. Pins and cursors are only compared for being there, as a restore ends them. */
export async function expectSameAnswers(seen: Seen[]): Promise<void> {
  const withoutTokens = (value: object): object =>
    JSON.parse(JSON.stringify(value), (key, it: unknown) =>
      ["pin", "next", "prev"].includes(key) ? Boolean(it) : it,
    ) as object;
  for (const handle of READERS) {
    const client = await actAs(handle);
    for (const before of seen.filter((it) => it.handle === handle)) {
      const { status, body } = await client.call("GET", before.path, { params: { limit: 200 } });
      expect(withoutTokens({ ...before, status, body })).toMatchObject(withoutTokens(before));
    }
  }
}
