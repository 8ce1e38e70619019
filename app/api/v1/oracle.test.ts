// No answer may depend on anything that its caller may not read.
import { beforeAll, expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeThread, uniqueName } from "@/test/content";
import { deviceOf } from "@/test/device";
import { newPerson } from "@/test/home";
import { newFailedJob } from "@/test/jobs";
import { upload } from "@/test/media";
import { reviewOf } from "@/test/moderation";
import { runJobs, setUpSite } from "@/test/site";
import { serveOwnSockets, subscribe } from "@/test/sockets";

setUpSite();

const NOTHING = "4242424242424242424";
const LATER = "2999-01-01T00:00:00Z";
let root, owner, friend, callers, api, open, secrets, secretLists;

const startThread = async (fields) =>
  (await owner.send("POST", "/forums/talk/threads", { title: "A", body: "B", ...fields })).thread
    .id;

/** All that the owner can do which neither a stranger nor a moderator may learn of. Gives the ids. */
async function actInPrivate() {
  const { id: conversation } = (
    await owner.send("POST", "/conversations", { handles: [friend.handle] })
  ).conversation;
  const sent = await owner.send("POST", `/conversations/${conversation}/messages`, {
    body: "word",
  });
  const post = {
    body: `word #tag @${callers.stranger.handle}`,
    place: { latitude: 1, longitude: 1 },
  };
  const cancelled = await owner.post({ ...post, publishAt: LATER });
  await owner.remove(cancelled);
  const [imported] = await addPosts(root, [{ ...post, author: owner.handle, private: true }]);
  await owner.send("PUT", `/threads/${open.threads}/watch`);
  await owner.send("PUT", "/forums/talk/watch");
  await owner.send("PUT", `/dog-ears/${open.list}`, { item: open.posts, furthest: open.posts });
  for (const { handle } of [callers.stranger, callers.moderator])
    await owner.send("PUT", `/users/${handle}/mute`);
  const device = await deviceOf(owner);
  const media = [{ id: (await upload(owner)).id }];

  return {
    conversation,
    cancelled,
    imported,
    message: sent.message.id,
    draft: await owner.post({ ...post, media, draft: true }),
    scheduled: await owner.post({ ...post, publishAt: LATER }),
    reply: await owner.post({ threadId: open.threads, draft: true }),
    comment: await owner.post({ parentId: open.posts, publishAt: LATER }),
    thread: await startThread({ draft: true }),
    upload: (await upload(owner)).id,
    token: (await device.send("POST", "/me/tokens", { name: "A" })).id,
    device: (await device.get("/me/devices")).devices[0].id,
  };
}

beforeAll(async () => {
  root = await actAs("root", "admin");
  [owner, friend] = [await newPerson(), await newPerson()];
  const [stranger, moderator] = [await newPerson(), await newPerson()];
  callers = { anonymous, stranger, moderator };
  await root.send("PUT", `/users/${moderator.handle}/role`, { role: "moderator" });
  await root.send("PATCH", "/rules", { words: ["held"] });
  api = await anonymous.get("/openapi.json");

  const thread = await makeThread(root, 1, { forum: "talk" });
  const posts = await owner.post({ body: "word #tag" });
  const talk = await stranger.send("POST", "/conversations", { handles: [moderator.handle] });
  await stranger.send("PUT", `/users/${owner.handle}/follow`);
  await runJobs();
  open = {
    posts,
    threads: thread.id,
    reply: thread.ids[1],
    conversations: talk.conversation.id,
    list: (await anonymous.get("/latest")).list,
    handle: owner.handle,
    ...{ slug: "talk", tag: "tag", shelf: "unpublished", roster: "staff", period: "all" },
  };
  secrets = await actInPrivate();
  await owner.send("PUT", `/posts/${open.reply}/bookmark`);
  await owner.send("PUT", `/users/${(await newPerson()).handle}/block`);
  await friend.send("PUT", `/posts/${posts}/like`);
  await runJobs();
  const ownRoutes =
    "/me/bookmarks /me/mutes /me/blocks /me/notifications /me/posts/unpublished /me/posts/removed /me/posts/private /home /conversations /me/unread";
  secretLists = await Promise.all(
    [...ownRoutes.split(" "), `/conversations/${secrets.conversation}/messages`].map((route) =>
      owner.get(route),
    ),
  );
});

/** What a route needs beside the id that is being tried. */
const QUERIES = {
  "/search": () => ({ q: "word" }),
  "/search/suggestions": () => ({ q: "person" }),
  "/search/similar-threads": () => ({ title: "word" }),
  "/nearby": () => ({ latitude: 1, longitude: 1 }),
  "/unread": () => ({ threads: open.threads }),
  "/me/relations": () => ({ ids: owner.id }),
  "/users": () => ({ prefix: "person" }),
};
const BODIES = {
  "POST /posts": () => ({ body: "A post" }),
  "PATCH /posts/{id}": () => ({ body: "Edited" }),
  "POST /forums/{slug}/threads": () => ({ title: "A", body: "B" }),
  "PUT /posts/{id}/vote": () => ({ options: [0] }),
  "POST /preview": () => ({ body: "A post" }),
  "PUT /posts/{id}/report": () => ({ reason: "Bad" }),
  "PUT /messages/{id}/report": () => ({ reason: "Bad" }),
  "PUT /message-reports/{id}/decision": () => ({ outcome: "dismissed" }),
  "PATCH /threads/{id}": () => ({ pinned: true }),
  "POST /moves": () => ({ ids: [open.reply], threadId: open.threads }),
  "PUT /threads/{id}/merge": () => ({ into: open.threads }),
  "PUT /threads/{id}/answer": () => ({ postId: open.reply }),
  "POST /views": () => ({ ids: [], visitor: "one" }),
  "PUT /dog-ears/{list}": () => ({ item: open.posts, furthest: open.posts }),
  "POST /conversations/{id}/messages": () => ({ body: "Hello" }),
  "PUT /reviews/{id}/decision": () => ({ outcome: "approved" }),
  "PUT /conversations/{id}/read": () => ({ messageId: NOTHING }),
};

const isId = (schema) =>
  schema?.pattern === "^(0|[1-9]\\d{0,18})$" || Boolean(schema?.anyOf?.some(isId));

/** The ways to put an id into a value of this schema. */
function fillersOf(schema) {
  if (!schema) return [];
  if (isId(schema)) return [(id) => id];
  if (schema.anyOf) return schema.anyOf.flatMap(fillersOf);
  if (schema.items) return fillersOf(schema.items).map((fill) => (id) => [fill(id)]);
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
    fillersOf(field).map((fill) => (id) => ({ [name]: fill(id) })),
  );
}

function operations() {
  return Object.entries(api.paths)
    .filter(([route]) => !/^\/(lab|demo|auth)\//.test(route))
    .flatMap(([route, methods]) =>
      Object.entries(methods).map(([method, described]) => ({
        route,
        method: method.toUpperCase(),
        ...described,
      })),
    );
}

const pathOf = (route, id) =>
  route.replaceAll(/\{(\w+)\}/g, (_, name) =>
    name === "id" ? (id ?? open[route.split("/")[1]] ?? NOTHING) : open[name],
  );

/** One request for each place where a route takes an id, by the API's own description. */
function probes() {
  return operations().flatMap(({ route, method, parameters, requestBody }) => {
    const name = `${method} ${route}`;
    const usual = {
      name,
      method,
      path: pathOf(route),
      params: QUERIES[route]?.(),
      body: BODIES[name]?.(),
    };
    const inQuery = parameters.filter(
      (it) => it.in === "query" && (isId(it.schema) || /^(ids|threads)$/.test(it.name)),
    );
    return [
      ...(route.includes("{id}") ? [(id) => ({ ...usual, path: pathOf(route, id) })] : []),
      ...inQuery.map((it) => (id) => ({ ...usual, params: { ...usual.params, [it.name]: id } })),
      ...fillersOf(requestBody?.content["application/json"]?.schema).map((fill) => (id) => ({
        ...usual,
        body: { ...usual.body, ...fill(id) },
      })),
    ];
  });
}

async function answerTo(caller, probe, id) {
  const { method, path, params, body } = probe(id);
  const answer = await caller.call(method, path, { params, body });
  return `${answer.status} ${JSON.stringify(answer.body)?.replaceAll(id, "ID")}`;
}

test("every route answers for a hidden item exactly as for one that never was", async () => {
  const held = await owner.post({ body: "held" });
  const forStaff = { held, review: (await reviewOf(root, held)).id, job: await newFailedJob() };
  const [differences, refused] = [[], new Set()];
  for (const [role, caller] of Object.entries(callers)) {
    for (const probe of probes()) {
      const expected = await answerTo(caller, probe, NOTHING);
      if (expected.startsWith("400") && !expected.includes("upload_gone"))
        refused.add(`${probe("").name}: ${expected}`);
      for (const [kind, id] of Object.entries({
        ...secrets,
        ...(role !== "moderator" && forStaff),
      })) {
        // A device's id is not a number, and only its own route takes one.
        if (kind === "device" && !probe(id).path.startsWith("/me/devices/")) continue;
        const answer = await answerTo(caller, probe, id);
        if (answer !== expected)
          differences.push(`${probe(id).name} with a ${kind}, as ${role}: ${answer}`);
      }
    }
  }
  expect(probes().length).toBeGreaterThanOrEqual(80);
  expect([...refused], "These need an entry in QUERIES or BODIES").toEqual([]);
  expect(differences).toEqual([]);
});

test("a dog-ear in a list that one may not read does not tell what is in it", async () => {
  const gone = await friend.post({});
  await owner.send("PUT", `/posts/${gone}/like`);
  await runJobs();
  const likers = await anonymous.get(`/posts/${gone}/likes`);
  await friend.remove(gone);
  const staffLists = await Promise.all(
    ["/reviews", "/audit-log", "/rosters/staff"].map((route) => root.get(route)),
  );

  for (const [role, lists] of [
    ["stranger", [...secretLists, likers, ...staffLists]],
    ["moderator", [...secretLists, likers]],
  ]) {
    for (const { list, items } of lists) {
      const probe = (id) => ({
        method: "PUT",
        path: `/dog-ears/${list}`,
        body: { item: id, furthest: id },
      });
      expect(await answerTo(callers[role], probe, items[0].id)).toBe(
        await answerTo(callers[role], probe, NOTHING),
      );
    }
  }
});

test("a dog-ear can be left in every list that one may read", async () => {
  await friend.post({ parentId: await friend.post({ parentId: open.posts }) });
  await runJobs();
  const routes = operations().filter(
    (it) => it.method === "GET" && it.parameters.some(({ name }) => name === "pin"),
  );
  let folded = 0;
  for (const caller of [owner, callers.moderator]) {
    for (const { route, parameters } of routes) {
      const choices = (wanted) =>
        parameters.find(({ name }) => name === wanted)?.schema.enum ?? [undefined];
      for (const params of choices("order").flatMap((order) =>
        choices("view").map((view) => ({ order, view })),
      )) {
        const { body } = await caller.call("GET", pathOf(route), {
          params: { ...QUERIES[route]?.(), ...params },
        });
        const item = body.page && body.items[0]?.id;
        if (!item) continue;
        await caller.send("PUT", `/dog-ears/${body.list}`, { item, furthest: item });
        folded++;
      }
    }
  }
  expect(folded).toBeGreaterThan(60);
});

test("a thread that has lost its posts does not tell whether it was locked", async () => {
  const id = await startThread({});
  await root.send("PATCH", `/threads/${id}`, { locked: true });
  await owner.remove(id);
  const probe = (threadId) => ({ method: "POST", path: "/posts", body: { body: "A", threadId } });
  expect(await answerTo(callers.stranger, probe, id)).toBe(
    await answerTo(callers.stranger, probe, NOTHING),
  );
});

test("a socket refuses a hidden topic exactly as one that never was", async () => {
  const url = await serveOwnSockets();
  const cookie = (await deviceOf(callers.stranger)).cookie();
  const topics = operations().filter(
    ({ method, route }) => method === "GET" && route.includes("{id}"),
  );
  for (const { route } of topics) {
    for (const id of [NOTHING, ...Object.values(secrets)]) {
      const { socket, messages } = await subscribe(url, pathOf(route, id), { cookie });
      expect(messages).toEqual([{ type: "refused", path: pathOf(route, id) }]);
      socket.terminate();
    }
  }
});

test("what a member does in private changes no answer, pin or hint that others get", async () => {
  await runJobs();
  for (const role of ["stranger", "moderator"]) await owner.relate("DELETE", "mute", callers[role]);
  const url = await serveOwnSockets();
  const reads = operations().filter(
    ({ method, route }) => method === "GET" && route !== "/me/export",
  );
  async function readAll() {
    const answers = {};
    for (const [role, caller] of Object.entries(callers)) {
      for (const { route } of reads) {
        const { status, body } = await caller.call("GET", pathOf(route), {
          params: QUERIES[route]?.(),
        });
        // Staff are meant to see when a member was last here.
        if (route === "/members") body.items?.forEach(({ value }) => delete value.seenAt);
        answers[`${route} as ${role}`] = { status, body };
      }
    }
    return answers;
  }
  const cookie = (await deviceOf(callers.stranger)).cookie();
  await readAll();
  const before = await readAll();
  const sockets = [];
  for (const { route } of reads.filter(({ route }) => before[`${route} as stranger`].body?.list)) {
    sockets.push(
      await subscribe(url, `${pathOf(route)}?${new URLSearchParams(QUERIES[route]?.())}`, {
        cookie,
      }),
    );
  }

  await actInPrivate();
  for (const path of [`/threads/${open.threads}`, "/forums/talk"])
    await owner.send("POST", `${path}/read`);
  await runJobs();
  expect(await readAll()).toEqual(before);
  // A hint that was sent earlier would arrive before this answer.
  for (const { socket } of sockets)
    socket.send(JSON.stringify({ subscribe: `/${uniqueName("none")}` }));
  await expect
    .poll(() => sockets.every(({ messages }) => messages.at(-1).type === "refused"))
    .toBe(true);
  expect(sockets.length).toBeGreaterThan(20);
  expect(sockets.flatMap(({ messages }) => messages.filter(({ type }) => type === "hint"))).toEqual(
    [],
  );
});
