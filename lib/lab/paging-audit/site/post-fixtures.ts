// The lists whose items are posts, comments or threads.
import { randomInt } from "node:crypto";
import { SHELVES, type Shelf } from "@/lib/content/posts/entries";
import type { Id } from "@/lib/platform/ids/id";
import type { RecordInput } from "@/lib/transfer/records/record";
import type { Fixture, OpenFixture, Planted } from "./fixture";
import type { Workspace } from "./workspace";

export const BODY = "An audit of this site's lists wrote this, and will delete it.";

type PostFields = Partial<RecordInput & { type: "post" }>;
type Add = OpenFixture["add"];

/** Adds posts by the actor `author`, who also deletes them. A deletion by the admin would be logged. */
export function posts(space: Workspace, fields: PostFields = {}, author = "writer"): Add {
  return async (publishedAt) => {
    const actor = await space.actor(author);
    const post = {
      type: "post",
      author: actor.handle,
      body: BODY,
      publishedAt,
      ...fields,
    } as const;
    const id = await space.ingest(post);
    let likes = 0;
    return {
      id,
      remove: () => actor.call("DELETE", `/posts/${id}`),
      raise: () => like(space, id, likes++),
    };
  };
}

export const like = (space: Workspace, postId: Id, fan: number, likedAt?: string): Promise<Id> =>
  space.ingest({ type: "like", account: space.handle(`fan${fan}`), postId, likedAt });

/** Trending and "For you" take only posts that someone has engaged with. */
function likedPosts(space: Workspace): Add {
  return async (at, serial) => {
    const post = await posts(space)(at, serial);
    await post.raise?.();
    return post;
  };
}

/** A PNG of one pixel. */
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** `/ingest` takes no files, and only it can backdate a post. So each post gets its image by an edit. */
async function postsWithMedia(space: Workspace): Promise<Add> {
  const author = await space.actor("author");
  const image = new Blob([Buffer.from(PIXEL, "base64")], { type: "image/png" });
  const { media } = await author.call<{ media: { id: Id } }>("POST", "/media", image);
  return async (at, serial) => {
    const post = await posts(space, {}, "author")(at, serial);
    await author.call("PATCH", `/posts/${post.id}`, { body: BODY, media: [{ id: media.id }] });
    return post;
  };
}

function threads(
  space: Workspace,
  forum: string,
  { isPinned = false, author = "writer" } = {},
): Add {
  return async (at) => {
    const writer = await space.actor(author);
    const text = { author: writer.handle, body: BODY };
    const dates = { publishedAt: at, pinnedAt: isPinned ? at : undefined };
    const id = await space.ingest({
      type: "thread",
      forum: space.slug(forum),
      title: "Audit",
      ...text,
      ...dates,
    });
    const replies: Id[] = [];
    return {
      id,
      // A thread leaves its forum with its last post.
      async remove() {
        for (const post of [...replies, id]) await writer.call("DELETE", `/posts/${post}`);
      },
      raise: async () => replies.push(await space.ingest({ type: "post", threadId: id, ...text })),
    };
  };
}

async function startThread(space: Workspace): Promise<Id> {
  const author = space.handle("starter");
  return space.ingest({
    type: "thread",
    forum: space.slug("threads"),
    title: "Audit",
    author,
    body: BODY,
  });
}

function commentsIn(view: string): Fixture {
  return {
    route: "/posts/{id}/comments",
    variant: `view=${view}`,
    async open(space) {
      // A record names its parent by `ref`.
      const parent = `comments-${view}`;
      const id = await space.ingest({
        type: "post",
        ref: parent,
        author: space.handle("starter"),
        body: BODY,
      });
      return { path: `/posts/${id}/comments?view=${view}`, add: posts(space, { parent }) };
    },
  };
}

const ON_SHELF: Record<Shelf, PostFields> = {
  unpublished: { status: "draft" },
  removed: { status: "draft" },
  private: { private: true },
};

function shelfOf(shelf: Shelf): Fixture {
  return {
    route: "/me/posts/{shelf}",
    variant: `shelf=${shelf}`,
    async open(space) {
      const reader = await space.actor("reader");
      const add = posts(space, ON_SHELF[shelf], "reader");
      async function addRemoved(at: string, serial: number): Promise<Planted> {
        const { id, remove } = await add(at, serial);
        await remove?.();
        return { id, remove: () => reader.call("POST", `/posts/${id}/restore`) };
      }
      return { path: `/me/posts/${shelf}`, reader, add: shelf === "removed" ? addRemoved : add };
    },
  };
}

export const POST_FIXTURES: Fixture[] = [
  {
    route: "/threads/{id}/posts",
    async open(space) {
      const threadId = await startThread(space);
      return { path: `/threads/${threadId}/posts`, add: posts(space, { threadId }) };
    },
  },
  {
    route: "/threads/{id}/posts",
    variant: "author",
    async open(space) {
      const threadId = await startThread(space);
      const path = `/threads/${threadId}/posts?author=${space.handle("writer")}`;
      return { path, add: posts(space, { threadId }) };
    },
  },
  {
    route: "/forums/{slug}/threads",
    open: (space) => ({
      path: `/forums/${space.slug("busy")}/threads`,
      add: threads(space, "busy"),
    }),
  },
  {
    route: "/forums/{slug}/pinned",
    open: (space) => ({
      path: `/forums/${space.slug("pinned")}/pinned`,
      add: threads(space, "pinned", { isPinned: true }),
    }),
  },
  {
    route: "/threads",
    isShared: true,
    open: (space) => ({ path: "/threads", add: threads(space, "shared") }),
  },
  {
    route: "/users/{handle}/threads",
    open: (space) => ({
      path: `/users/${space.handle("followed")}/threads`,
      add: threads(space, "started", { author: "followed" }),
    }),
  },
  {
    route: "/me/unread",
    async open(space) {
      const reader = await space.actor("reader");
      async function add(at: string, serial: number): Promise<Planted> {
        const thread = await threads(space, "unread")(at, serial);
        await reader.call("PUT", `/threads/${thread.id}/watch`);
        return { ...thread, remove: () => reader.call("POST", `/threads/${thread.id}/read`) };
      }
      return { path: "/me/unread", reader, add };
    },
  },
  ...["flat", "two-level", "nested"].map(commentsIn),
  {
    route: "/users/{handle}/posts",
    open: (space) => ({
      path: `/users/${space.handle("author")}/posts`,
      add: posts(space, {}, "author"),
    }),
  },
  {
    route: "/users/{handle}/replies",
    async open(space) {
      const add = posts(space, { threadId: await startThread(space) }, "author");
      return { path: `/users/${space.handle("author")}/replies`, add };
    },
  },
  {
    route: "/users/{handle}/media",
    open: async (space) => ({
      path: `/users/${space.handle("author")}/media`,
      add: await postsWithMedia(space),
    }),
  },
  {
    route: "/tags/{tag}/posts",
    open: (space) => ({
      path: `/tags/${space.prefix}/posts`,
      add: posts(space, { body: `${BODY} #${space.prefix}` }),
    }),
  },
  {
    route: "/search",
    open(space) {
      const word = space.prefix.replace("_", "word");
      return { path: `/search?q=${word}`, add: posts(space, { body: `${BODY} ${word}` }) };
    },
  },
  {
    route: "/nearby",
    open(space) {
      // Somewhere in the South Pacific, where no member's post is.
      const place = {
        latitude: -randomInt(4500, 5500) / 100,
        longitude: -randomInt(11_000, 14_000) / 100,
      };
      const path = `/nearby?latitude=${place.latitude}&longitude=${place.longitude}&radius=1`;
      return { path, add: posts(space, { place }) };
    },
  },
  {
    route: "/home",
    async open(space) {
      const reader = await space.actor("reader");
      await reader.call("PUT", `/users/${(await space.actor("followed")).handle}/follow`);
      return { path: "/home", reader, add: posts(space, {}, "followed") };
    },
  },
  { route: "/latest", isShared: true, open: (space) => ({ path: "/latest", add: posts(space) }) },
  {
    route: "/trending",
    isShared: true,
    open: (space) => ({ path: "/trending", add: likedPosts(space) }),
  },
  {
    route: "/recommended",
    isShared: true,
    async open(space) {
      const reader = await space.actor("reader");
      return { path: "/recommended", reader, add: likedPosts(space), madeFrom: "/trending" };
    },
  },
  {
    route: "/me/bookmarks",
    async open(space) {
      const reader = await space.actor("reader");
      async function add(createdAt: string, serial: number): Promise<Planted> {
        const { id } = await posts(space)(createdAt, serial);
        await space.ingest({ type: "bookmark", account: reader.handle, postId: id, createdAt });
        return { id, remove: () => reader.call("DELETE", `/posts/${id}/bookmark`) };
      }
      return { path: "/me/bookmarks", reader, add };
    },
  },
  ...SHELVES.map(shelfOf),
];
