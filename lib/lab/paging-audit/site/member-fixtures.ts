// The lists of accounts, conversations and notifications.
import type { Id } from "@/lib/platform/ids/id";
import type { RecordInput } from "@/lib/transfer/records/record";
import type { Fixture, Planted } from "./fixture";
import { BODY, like, posts } from "./post-fixtures";
import type { Actor, Workspace } from "./workspace";

/** Writes a record that names an account. The account leaves every list when it is deleted. */
export async function plantAccount(
  space: Workspace,
  handle: string,
  record: RecordInput,
): Promise<Planted> {
  await space.ingest(record);
  const { account } = await space.admin.call<{ account: { id: Id } }>("GET", `/users/${handle}`);
  return { id: account.id, remove: () => space.admin.call("DELETE", `/users/${handle}`) };
}

function mutesOrBlocks(type: "mute" | "block"): Fixture {
  return {
    route: `/me/${type}s`,
    async open(space) {
      // Not the reader, from whose other lists these accounts would then be hidden.
      const reader = await space.actor("author");
      async function add(createdAt: string, serial: number): Promise<Planted> {
        const target = space.handle(`fan${serial}`);
        const { id } = await plantAccount(space, target, {
          type,
          account: reader.handle,
          target,
          createdAt,
        });
        return { id, remove: () => reader.call("DELETE", `/users/${target}/${type}`) };
      }
      return { path: `/me/${type}s`, reader, add };
    },
  };
}

/** The actor ends a follow of itself by blocking the follower. */
function follows(side: "followers" | "following"): Fixture {
  return {
    route: `/users/{handle}/${side}`,
    async open(space) {
      const owner = await space.actor(side === "followers" ? "followed" : "writer");
      async function add(createdAt: string, serial: number): Promise<Planted> {
        const other = space.handle(`fan${serial}`);
        const [follower, followee] =
          side === "followers" ? [other, owner.handle] : [owner.handle, other];
        const { id } = await plantAccount(space, other, {
          type: "follow",
          follower,
          followee,
          createdAt,
        });
        const [method, action] = side === "followers" ? ["PUT", "block"] : ["DELETE", "follow"];
        return { id, remove: () => owner.call(method, `/users/${other}/${action}`) };
      }
      return { path: `/users/${owner.handle}/${side}`, add };
    },
  };
}

async function startGroup(space: Workspace, member: Actor): Promise<string> {
  const handles = [space.handle("fan0"), space.handle("fan1")];
  await space.ingest(...handles.map((handle) => ({ type: "account", handle }) as const));
  const { conversation } = await member.call<{ conversation: { id: Id } }>(
    "POST",
    "/conversations",
    { handles },
  );
  return conversation.id;
}

export async function sendMessage(member: Actor, conversation: Id): Promise<Planted> {
  const path = `/conversations/${conversation}/messages`;
  const { message } = await member.call<{ message: { id: Id } }>("POST", path, { body: BODY });
  return { id: message.id };
}

export const MEMBER_FIXTURES: Fixture[] = [
  follows("followers"),
  follows("following"),
  mutesOrBlocks("mute"),
  mutesOrBlocks("block"),
  {
    route: "/posts/{id}/likes",
    async open(space) {
      const postId = await space.ingest({
        type: "post",
        author: space.handle("starter"),
        body: BODY,
      });
      function add(likedAt: string, serial: number): Promise<Planted> {
        const account = space.handle(`liker${serial}`);
        return plantAccount(space, account, { type: "like", account, postId, likedAt });
      }
      return { path: `/posts/${postId}/likes`, add };
    },
  },
  {
    route: "/me/notifications",
    async open(space) {
      const reader = await space.actor("reader");
      // Likes of one post share a notification, so each needs a post of its own.
      async function add(at: string, serial: number): Promise<Planted> {
        const { id = "" } = await posts(space, {}, "reader")(at, serial);
        await like(space, id, 0);
        return {};
      }
      return { path: "/me/notifications", reader, add };
    },
  },
  {
    route: "/conversations",
    async open(space) {
      const reader = await space.actor("reader");
      async function add(): Promise<Planted> {
        const id = await startGroup(space, reader);
        await sendMessage(reader, id);
        return {
          id,
          remove: () => reader.call("DELETE", `/conversations/${id}`),
          raise: () => sendMessage(reader, id),
        };
      }
      return { path: "/conversations", reader, add };
    },
  },
  {
    route: "/conversations/{id}/messages",
    async open(space) {
      const reader = await space.actor("reader");
      const id = await startGroup(space, reader);
      return { path: `/conversations/${id}/messages`, reader, add: () => sendMessage(reader, id) };
    },
  },
];
