// Who may do what, stated here apart from the routes, and tried against all of them.
import { beforeAll, expect, test } from "vitest";
import { unsubscribeKeyOf } from "@/lib/delivery/notifications/choices";
import { actAs, ORIGIN, router } from "@/test/api";
import { createClient } from "@/test/client";
import { uniqueName } from "@/test/content";
import { age, deviceOf, newDevice, storePasskey } from "@/test/device";
import { newPerson } from "@/test/home";
import { newFailedJob } from "@/test/jobs";
import { reviewOf } from "@/test/moderation";
import { runJobs, setUpSite } from "@/test/site";
import { serveOwnSockets, subscribe } from "@/test/sockets";
import { routes } from "./routes";

setUpSite({
  settings: () => ({
    DOGEAR_OAUTH_GITHUB_CLIENT_ID: "id",
    DOGEAR_OAUTH_GITHUB_CLIENT_SECRET: "secret",
  }),
});

// The owner has written what the routes are aimed at, and has blocked "blocked".
const ALL = ["anonymous", "stranger", "blocked", "suspended", "owner", "moderator", "admin"];
const but = (roles, ...left) => roles.filter((role) => !left.includes(role));
const SIGNED_IN = but(ALL, "anonymous");
const ACTIVE = but(SIGNED_IN, "suspended");
const UNBLOCKED = but(ACTIVE, "blocked");
const STAFF = ["moderator", "admin"];
const [OWNER, ADMIN, NOBODY] = [["owner"], ["admin"], []];

const [people, cast] = [{}, {}];
let root, friend, world;

const newPost = (fields) => people.owner.post(fields);
const newWebhook = async () =>
  (await root.send("POST", "/webhooks", { url: "http://127.0.0.1:1/", events: ["post.moved"] }))
    .webhook.id;
const newHandle = async () => (await newPerson()).handle;
async function newFollower() {
  const person = await newPerson();
  await person.relate("PUT", "follow", people.owner);
  return person.handle;
}
const newGroup = async () =>
  (await root.send("POST", "/groups", { slug: uniqueName("g") })).group.slug;
const newForum = async () =>
  (await root.send("POST", "/forums", { slug: uniqueName("f"), marksAnswers: true })).forum.slug;
const newTalk = async (...others) =>
  (await people.owner.send("POST", "/conversations", { handles: [friend.handle, ...others] }))
    .conversation.id;
async function newNote() {
  const body = { kind: "note", text: "A" };
  const { note } = await root.send("POST", `/users/${friend.handle}/notes`, body);
  return { handle: friend.handle, id: note.id };
}
/** The owner has a password too, so this is not their last way to sign in. */
async function newPasskey() {
  await (world.hasPassword ??= cast.owner.send("PUT", "/me/password", { password: "long enough" }));
  return storePasskey(people.owner);
}
const newInvitation = async () => (await root.send("POST", "/invitations")).invitation;
const newQr = async () => (await newDevice().send("POST", "/auth/qr")).code;
async function then(made, step) {
  await step(await made);
  return made;
}

/**
 * Each rule names who gets in, and perhaps a `body`, a `query`, and an `at` that makes the path's
 * parameter anew for each try. Where who may call is all that matters, no body is sent: a 400 is in.
 */
const RULES = [
  [
    ALL,
    "GET /threads/{id}/posts, /threads/{id}, /users/{handle}/posts, /users/{handle}/replies, /users/{handle}",
    "GET /forums/{slug}/threads, /forums/{slug}, /forums, /forums/{slug}/pinned, /latest, /trending",
    "GET /threads, /users/{handle}/threads, /users/{handle}/media",
    "GET /tags/{tag}/posts, /users/{handle}/followers, /users/{handle}/following, /leaderboards/{period}",
    "GET /unread, /site, /health, /ready, /openapi.json, /auth/ways, /auth/jwks, /auth/qr/{code}, /auth/callback/{provider}",
    "POST /views, /auth/sign-up, /auth/sign-in, /auth/join, /auth/codes, /auth/sign-in/code, /auth/qr",
    "POST /auth/claim, /auth/password-reset, /auth/providers/{provider}, /auth/qr/{code}/redeem, /unsubscribe/{key}",
    "GET /unsubscribe/{key}",
    "POST /auth/second-factor, /auth/passkey-challenge, /auth/sign-in/passkey",
    ["GET /auth/invitations/{code}", { at: () => world.invitation }],
    ["GET /nearby", { query: "latitude=1&longitude=1" }],
    ["GET /search, /search/suggestions", { query: "q=post" }],
    "GET /tags, /search/similar-threads",
    ["POST /auth/sign-out", { isOnNewDevice: true }],
  ],
  [but(ALL, "blocked"), "GET /posts/{id}, /posts/{id}/history"],
  // These hold what others wrote and did, and hide the blocker's items one by one.
  [ALL, "GET /posts/{id}/comments, /posts/{id}/chain, /posts/{id}/likes"],
  [
    SIGNED_IN,
    "GET /home, /recommended, /users/{handle}/mutuals, /users, /dog-ears/{list}, /threads/{id}/watch",
    "GET /me, /me/mutes, /me/blocks, /me/relations, /me/suggestions, /me/bookmarks, /me/posts/{shelf}",
    "GET /conversations, /me/badges, /me/notifications, /me/notifications/choices",
    "GET /auth/token, /me/methods, /me/devices, /me/tokens, /me/import, /me/export",
    "PUT /dog-ears/{list}, /me/notifications/read, /me/password, /me/address, /me/providers/{provider}",
    "GET /me/follow-requests",
    "GET /me/unread, /forums/{slug}/watch",
    "POST /me/tokens, /threads/{id}/read, /forums/{slug}/read",
    "DELETE /me/devices, /threads/{id}/read, /forums/{slug}/read",
    "PUT /me/notifications/choices",
    "PATCH /me/notifications/choices",
    "GET /me/passkeys, /me/second-factor, /me/muted-words",
    "POST /me/passkeys",
    "PUT /me/passkey-challenge, /me/second-factor, /me/second-factor/secret, /me/second-factor/recovery-codes",
    "PUT /me/muted-words",
    "DELETE /me/second-factor",
    "GET /me/push",
    "PUT /me/push",
    "DELETE /me/push",
    ["PUT /auth/qr/{code}/scan", { at: newQr }],
  ],
  [but(SIGNED_IN, "suspended"), "DELETE /me"],
  [
    ACTIVE,
    "POST /forums/{slug}/threads, /preview, /media, /auth/admin-link",
    "PUT /me/import, /me/avatar, /threads/{id}/watch, /forums/{slug}/watch",
    "PATCH /me",
    "PUT /me/banner",
    ["PUT /auth/invitations/{code}", { at: () => world.invitation }],
    "DELETE /forums/{slug}/watch, /me/banner, /posts/{id}/pin",
    "DELETE /me/avatar, /threads/{id}/watch, /posts/{id}/like, /posts/{id}/bookmark, /posts/{id}/repost",
    ["DELETE /me/followers/{handle}, /me/follow-requests/{handle}", { at: newHandle }],
    ["PUT /users/{handle}/mute, /users/{handle}/block", { at: newHandle }],
    [
      "DELETE /users/{handle}/mute, /users/{handle}/block, /users/{handle}/follow",
      { at: newHandle },
    ],
  ],
  [
    UNBLOCKED,
    "PUT /posts/{id}/like, /posts/{id}/bookmark, /posts/{id}/share, /posts/{id}/repost, /users/{handle}/follow",
    [
      "PUT /posts/{id}/vote",
      { at: () => newPost({ poll: { options: ["A", "B"] } }), body: () => ({ options: [0] }) },
    ],
    ["POST /posts", { body: () => ({ body: "A comment", parentId: world.posts }) }],
    ["POST /conversations", { body: () => ({ handles: [people.owner.handle] }) }],
  ],
  [SIGNED_IN, "GET /posts/{id}/report"],
  // Or an abuser could block their victim, and so not be reported.
  [
    but(ACTIVE, "owner"),
    ["PUT /posts/{id}/report", { at: newPost, body: () => ({ reason: "Bad" }) }],
  ],
  [
    [...OWNER, ...STAFF],
    ["DELETE /posts/{id}", { at: newPost }],
    "DELETE /threads/{id}/answer",
    ["PUT /threads/{id}/answer", { body: () => ({ postId: world.threads }) }],
  ],
  [
    OWNER,
    "GET /conversations/{id}, /conversations/{id}/messages",
    ["POST /conversations/{id}/messages", { body: () => ({ body: "Hello" }) }],
    ["PUT /conversations/{id}/read", { body: () => ({ messageId: world.message }) }],
    ["PUT /messages/{id}/report", { at: () => world.message, body: () => ({ reason: "Bad" }) }],
    ["DELETE /conversations/{id}", { at: async () => newTalk(await newHandle()) }],
    "PUT /posts/{id}/pin",
    ["PUT /me/follow-requests/{handle}", { at: newFollower }],
    ["DELETE /me/passkeys/{id}", { at: newPasskey }],
    ["PATCH /posts/{id}", { body: () => ({ body: "Edited" }) }],
    ["POST /posts/{id}/submit", { at: () => newPost({ draft: true }) }],
    ["POST /posts/{id}/withdraw", { at: () => newPost({ publishAt: "2999-01-01T00:00:00Z" }) }],
    ["POST /posts/{id}/restore", { at: () => then(newPost(), people.owner.remove) }],
    [
      "DELETE /me/tokens/{id}",
      { at: async () => (await cast.owner.send("POST", "/me/tokens", { name: "A" })).id },
    ],
    [
      "DELETE /me/devices/{id}",
      { at: async () => (await (await deviceOf(people.owner)).get("/me/devices")).devices[0].id },
    ],
    [
      "DELETE /me/methods/{method}",
      {
        at: () =>
          (world.password ??= then("password", () =>
            cast.owner.send("PUT", "/me/password", { password: "long enough" }),
          )),
      },
    ],
    [
      "PUT /auth/qr/{code}/decision",
      {
        at: () => then(newQr(), (code) => cast.owner.send("PUT", `/auth/qr/${code}/scan`)),
        body: () => ({ outcome: "denied" }),
      },
    ],
  ],
  [
    STAFF,
    "GET /reviews, /reviews/{id}, /audit-log, /rosters/{roster}, /users/{handle}/status",
    "PUT /reviews/{id}/decision, /users/{handle}/status",
    "GET /groups",
    ["GET /groups/{slug}, /groups/{slug}/members", { at: newGroup }],
    "PATCH /threads/{id}",
    "POST /moves",
    "PUT /threads/{id}/merge",
    "PATCH /bulk/posts, /bulk/threads",
    "GET /message-reports, /users/{handle}/notes",
    ["PUT /message-reports/{id}/decision", { at: () => "1" }],
    "POST /users/{handle}/notes",
    ["DELETE /users/{handle}/notes/{id}", { at: newNote }],
    "GET /members, /invitations",
    "POST /invitations",
    ["DELETE /invitations/{id}", { at: async () => (await newInvitation()).id }],
    ["POST /posts/{id}/take-down", { at: newPost }],
    ["PUT /users/{handle}/purge", { at: newHandle }],
    ["DELETE /users/{handle}/purge, /users/{handle}/profile", { at: newHandle }],
  ],
  [
    ADMIN,
    ["POST /failed-jobs/{id}/retry", { at: newFailedJob }],
    ["DELETE /failed-jobs/{id}", { at: newFailedJob }],
    "GET /service-failures",
    "GET /site/checklist, /site/activity, /site/import",
    "POST /site/test-mail, /site/import, /site/import/start",
    "PUT /site/logo, /site/icon, /site/import",
    "DELETE /site/logo, /site/icon, /site/import",
    "GET /failed-jobs, /rules, /webhooks, /lab/decode, /lab/timelines/{id}/schemes/{scheme}",
    "POST /forums, /ingest, /webhooks, /lab/timelines/{id}/steps, /lab/depth, /lab/generators",
    "PATCH /forums/{slug}, /site, /rules",
    "PUT /users/{handle}/role",
    "GET /sign-in-rules",
    "PATCH /sign-in-rules",
    "DELETE /users/{handle}/second-factor",
    ["POST /lab/timelines, /lab/runs", { body: () => ({ prefetch: "not a number" }) }],
    ["DELETE /users/{handle}", { at: newHandle }],
    ["POST /users/{handle}/claim-link", { at: newHandle }],
    "POST /groups",
    ["PATCH /groups/{slug}", { at: newGroup }],
    ["DELETE /groups/{slug}", { at: newGroup }],
    ["PUT /groups/{slug}/members/{handle}", { at: async () => ({ slug: await newGroup() }) }],
    ["DELETE /groups/{slug}/members/{handle}", { at: async () => ({ slug: await newGroup() }) }],
    ["PUT /forums/{slug}/moderators/{handle}", { at: async () => ({ handle: await newHandle() }) }],
    "DELETE /forums/{slug}/moderators/{handle}",
    ["DELETE /forums/{slug}", { at: newForum }],
    ["DELETE /webhooks/{id}", { at: newWebhook }],
    ["POST /webhooks/{id}/enable", { at: newWebhook }],
  ],
  // This site is no demo.
  [
    NOBODY,
    "POST /auth/demo",
    ["POST /demo/traffic", { body: () => ({ threadId: world.threads }) }],
  ],
].flatMap(([allowed, ...lines]) =>
  lines.flatMap((line) => {
    const [text, options] = [line].flat();
    const [method, ...paths] = text.split(/,? /);
    return paths.map((route) => ({
      name: `${method} ${route}`,
      method,
      route,
      allowed,
      ...options,
    }));
  }),
);

beforeAll(async () => {
  [root, friend] = [await actAs("root", "admin"), await newPerson()];
  cast.anonymous = newDevice();
  for (const role of SIGNED_IN) {
    people[role] = await newPerson();
    cast[role] = await deviceOf(people[role]);
  }
  const { owner } = people;
  for (const role of STAFF) await root.send("PUT", `/users/${people[role].handle}/role`, { role });
  await root.send("PUT", `/users/${people.suspended.handle}/status`, { status: "suspended" });
  await root.send("PATCH", "/rules", { words: ["held"] });
  await owner.relate("PUT", "block", people.blocked);

  const [slug, conversations] = [await newForum(), await newTalk()];
  // A path's `{id}` is looked up under the path's first word.
  world = {
    slug,
    conversations,
    message: (await friend.send("POST", `/conversations/${conversations}/messages`, { body: "Hi" }))
      .message.id,
    threads: (await owner.send("POST", `/forums/${slug}/threads`, { title: "A", body: "B" })).thread
      .id,
    posts: await newPost({ body: "A post #tag" }),
    reviews: (await reviewOf(root, await newPost({ body: "held" }))).id,
    lab: (await root.send("POST", "/lab/timelines", {})).timeline.id,
    list: (await root.get("/latest")).list,
    code: await newQr(),
    invitation: (await newInvitation()).url.split("/").at(-1),
    key: unsubscribeKeyOf(owner.id),
    handle: owner.handle,
    ...{
      tag: "tag",
      period: "all",
      shelf: "removed",
      roster: "staff",
      scheme: "key",
      provider: "github",
    },
  };
  await runJobs();
});

async function pathFor({ route, at, query = "" }) {
  const made = await at?.();
  const valueOf = (_, name) =>
    (typeof made === "object" ? made[name] : made) ??
    world[name === "id" ? route.split("/")[1] : name];
  return `${route.replaceAll(/\{(\w+)\}/g, valueOf)}?${query}`;
}

test("every route has one stated rule", () => {
  const operations = Object.entries(routes).flatMap(([route, module]) =>
    Object.keys(module).map((method) => `${method} ${route}`),
  );
  expect(RULES.map(({ name }) => name).sort()).toEqual(operations.sort());
});

test("every route, and every topic of the socket, lets in those whom its rule names and nobody else", async () => {
  const url = await serveOwnSockets();
  const [expected, admitted, topics] = [{}, {}, []];
  const note = (name, role, isIn) =>
    (admitted[name] = [...(admitted[name] ?? []), ...(isIn ? [role] : [])]);

  for (const rule of RULES) {
    expected[rule.name] = rule.allowed;
    const answers = [];
    for (const role of ALL) {
      const device = rule.isOnNewDevice && people[role] ? await deviceOf(people[role]) : cast[role];
      const answer = await device.call(rule.method, await pathFor(rule), { body: rule.body?.() });
      expect(answer.status, `${rule.name} as ${role}`).toBeLessThan(500);
      note(rule.name, role, ![401, 403, 404].includes(answer.status));
      answers.push(answer);
    }
    if (rule.method !== "GET" || !answers.some(({ body }) => body?.list)) continue;

    topics.push(rule.route);
    expected[`subscribe ${rule.route}`] = rule.allowed;
    for (const role of ALL) {
      const { socket, messages } = await subscribe(url, await pathFor(rule), {
        cookie: cast[role].cookie(),
      });
      note(`subscribe ${rule.route}`, role, messages[0].type === "subscribed");
      socket.terminate();
    }
  }
  expect(admitted).toEqual(expected);
  expect(topics).toEqual(
    expect.arrayContaining(["/conversations/{id}/messages", "/reviews", "/me/badges", "/home"]),
  );
});

test("what rests on how someone signed in is closed to the weaker credentials", async () => {
  const { owner } = people;
  const short = createClient(ORIGIN, (await cast.owner.get("/auth/token")).token, router);
  const stale = await deviceOf(owner);
  await age("auth_sessions", "created_at", "30 minutes");
  const RECENT = [
    "PUT /me/password",
    "PUT /me/address",
    "PUT /me/providers/{provider}",
    "POST /me/tokens",
    "DELETE /me/methods/{method}",
    "PUT /me/passkey-challenge",
    "POST /me/passkeys",
    "DELETE /me/passkeys/{id}",
    "PUT /me/second-factor",
    "DELETE /me/second-factor",
    "PUT /me/second-factor/secret",
    "PUT /me/second-factor/recovery-codes",
  ];
  const BROWSER = ["PUT /auth/qr/{code}/scan"];
  const LONG = [
    "GET /auth/token",
    "GET /me/methods",
    "GET /me/passkeys",
    "GET /me/second-factor",
    "GET /me/devices",
    "GET /me/tokens",
    "GET /me/export",
    "GET /me/push",
    "PUT /me/push",
    "DELETE /me/push",
  ];

  for (const [client, closed] of [
    [stale, RECENT],
    [owner, [...RECENT, ...BROWSER]],
    [short, [...RECENT, ...BROWSER, ...LONG]],
  ]) {
    const refused = [];
    for (const rule of RULES.filter(({ name }) =>
      [...RECENT, ...BROWSER, ...LONG].includes(name),
    )) {
      if ((await client.call(rule.method, await pathFor(rule))).status === 403)
        refused.push(rule.name);
    }
    expect(refused.sort()).toEqual(closed.toSorted());
  }
});
