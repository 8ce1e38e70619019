// A server that answers as Discourse's API is documented to, from topics that a test can change.
import type { IncomingMessage } from "node:http";
import { serve } from "../servers";
import { user, type Json, type TestPost, type TestTopic } from "./topics";

export const ADMIN_KEY = "0123456789abcdef";
const PAGE = { posts: 20, topics: 3, people: 2, latestPosts: 50 };

export interface Content {
  categories: (Json & { id: number })[];
  topics: TestTopic[];
  /** By user name: the fields of the admin's list and of the profile. */
  users?: Record<string, Json>;
  groups?: (Json & { name: string; members: string[] })[];
  /** User names, by the post's id. */
  likers?: Record<number, string[]>;
  /** By path. A string is an address to redirect to. */
  files?: Record<string, Buffer | string>;
  needsLogin?: boolean;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

export interface TestForum {
  url: string;
  content: Content;
  requests: { url: string; key: unknown }[];
  /** Answers in the forum's place, or drops the connection. */
  interfere?(url: string): Reply | "drop" | undefined;
  stop(): Promise<void>;
}

export async function startDiscourse(content: Content): Promise<TestForum> {
  const { url, stop } = await serve((request, response) => {
    forum.requests.push({ url: request.url ?? "", key: request.headers["api-key"] });
    const reply = forum.interfere?.(request.url ?? "") ?? answer(forum.content, request);
    if (reply === "drop") return void request.socket.destroy();
    const { status, headers, body = "" } = reply;
    response.writeHead(status, headers);
    response.end(Buffer.isBuffer(body) || typeof body === "string" ? body : JSON.stringify(body));
  });
  const forum: TestForum = { url, content, requests: [], stop };
  return forum;
}

const pageOf = <T>(all: T[], page: number, size: number): T[] =>
  all.slice(page * size, (page + 1) * size);

function answer(content: Content, { url = "", headers }: IncomingMessage): Reply {
  const isKnown = headers["api-key"] === ADMIN_KEY;
  const isAdmin = isKnown && headers["api-username"] === "system";
  if (!isKnown && (headers["api-key"] ?? content.needsLogin))
    return {
      status: 403,
      body: { errors: ["You are not permitted to view this."], error_type: "invalid_access" },
    };
  const { pathname, searchParams } = new URL(url, "http://forum.invalid");
  const file = content.files?.[pathname];
  if (file)
    return typeof file === "string"
      ? { status: 302, headers: { location: file } }
      : { status: 200, body: file };

  for (const [pattern, route] of Object.entries(routesOf(content, searchParams, isAdmin))) {
    const match = new RegExp(`^${pattern}\\.json$`).exec(pathname);
    const body = match && route(decodeURIComponent(match[1] ?? ""));
    if (body) return { status: 200, body };
  }
  return { status: 404, body: { errors: ["Not found."], error_type: "not_found" } };
}

function routesOf(
  content: Content,
  query: URLSearchParams,
  isAdmin: boolean,
): Record<string, (name: string) => unknown> {
  const { users = {}, groups = [], likers = {} } = content;
  const page = Number(query.get("page"));
  const categories = content.categories.filter((it) => isAdmin || !it.read_restricted);
  const topics = content.topics.filter((it) => categories.some(({ id }) => id === it.category_id));
  const topicAt = (id: string): TestTopic | undefined => topics.find((it) => it.id === Number(id));
  const postsOf = (it: TestTopic): TestPost[] =>
    it.post_stream.posts
      .filter((post) => isAdmin || post.post_type !== 4)
      .map((post) => (query.has("include_raw") ? post : { ...post, raw: undefined }));
  const listOf = (some: TestTopic[]): Json => {
    const listed = some
      .filter((it) => isAdmin || it.visible)
      .map((it) => ({
        ...it,
        post_stream: undefined,
        tags: isAdmin ? it.tags : (it.publicTags ?? it.tags),
      }));
    return { topic_list: { topics: pageOf(listed, page, PAGE.topics) } };
  };
  const isMuted = ({ category_id: id }: TestTopic): boolean =>
    categories.some((it) => it.id === id && it.muted);
  const family = (parent: unknown): Json[] =>
    categories
      .filter((it) => it.parent_category_id === parent)
      .map((it) => ({
        ...it,
        group_permissions: undefined,
        topic_count: topics.filter(({ category_id: id, visible }) => id === it.id && visible)
          .length,
        subcategory_list: family(it.id),
      }));

  return {
    "/site/basic-info": () => ({ login_required: content.needsLogin ?? false }),
    "/categories": () => ({ category_list: { categories: family(undefined) } }),
    "/c/(\\d+)/show": (id) => ({ category: categories.find((it) => it.id === Number(id)) }),
    "/c/[^/]+/(\\d+)": (id) => listOf(topics.filter((it) => it.category_id === Number(id))),
    "/latest": () => listOf(topics.filter((it) => !isMuted(it))),
    "/t/(\\d+)"(id) {
      const it = topicAt(id);
      if (!it) return undefined;
      const stream = it.isMega ? undefined : postsOf(it).map((post) => post.id);
      return { ...it, post_stream: { posts: pageOf(postsOf(it), 0, PAGE.posts), stream } };
    },
    "/t/(\\d+)/posts"(id) {
      const [it, ids] = [topicAt(id), query.getAll("post_ids[]").map(Number)];
      const isWanted = (post: TestPost): boolean =>
        ids.length > 0
          ? ids.includes(post.id)
          : post.post_number > Number(query.get("post_number"));
      return (
        it && {
          post_stream: { posts: pageOf(postsOf(it).filter(isWanted), 0, PAGE.posts) },
          id: it.id,
        }
      );
    },
    "/posts"() {
      const earlier = topics
        .flatMap(postsOf)
        .filter((it) => it.id < Number(query.get("before")) && it.post_type === 1 && !it.hidden);
      return {
        latest_posts: pageOf(
          earlier.sort((a, b) => b.id - a.id),
          0,
          PAGE.latestPosts,
        ),
      };
    },
    "/post_action_users": () => ({
      post_action_users: pageOf(likers[Number(query.get("id"))] ?? [], page, PAGE.people).map(user),
    }),
    "/u/([^/]+)": (name) => ({ user: { ...user(name), ...users[name], email: undefined } }),
    "/admin/users/list/active": () =>
      isAdmin &&
      pageOf(Object.entries(users), Math.max(page - 1, 0), PAGE.people).map(([name, it]) => ({
        ...user(name),
        active: true,
        ...it,
      })),
    "/groups": () => ({ groups: pageOf(groups, page, PAGE.people) }),
    "/groups/([^/]+)/members"(name) {
      const members =
        groups.find((it) => it.name === name)?.members.slice(Number(query.get("offset"))) ?? [];
      return { members: pageOf(members, 0, PAGE.people).map(user) };
    },
  };
}
