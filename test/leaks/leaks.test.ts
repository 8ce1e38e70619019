// Nobody learns anything of what is not for them, through any door. The tests run in order, as one story.
import { afterAll, beforeAll, expect, test } from "vitest";
import { routes } from "@/app/api/v1/routes";
import { sendReminder } from "@/lib/delivery/notifications/send-reminders";
import { sendPush } from "@/lib/delivery/push/send-push";
import { anonymous } from "@/test/api";
import { age, deviceOf, newDevice } from "@/test/device";
import { startDogear } from "@/test/dogear";
import { newPerson } from "@/test/home";
import { upload } from "@/test/media";
import { codeSentTo, receivedBy, startOutside } from "@/test/outside";
import { hasMailpit } from "@/test/programs";
import { startPushService } from "@/test/push-service";
import { runJobs, runLocalJobs, setUpSite } from "@/test/site";
import { ageJobs } from "@/test/slow-jobs";
import { serveOwnSockets, subscribe } from "@/test/sockets";
import { PAGE_RULES, pagesOnDisk } from "./pages";
import { leaksIn, ROLES, writeSecrets } from "./secrets";

const [pushes, outside] = [await startPushService(), await startOutside()];
afterAll(() => Promise.all([pushes.stop(), outside.stop()]));
const stores = setUpSite({
  redis: false,
  settings: () => ({ ...outside.settings, DOGEAR_WEB_PUSH_ORIGINS: pushes.url }),
});

let world, api, server;
beforeAll(async () => {
  world = await writeSecrets();
  api = await anonymous.get("/openapi.json");
});
afterAll(() => server?.stop());

const QUERIES = {
  "/search": () => ["q=shared", ...world.secrets.map(({ word }) => `q=${word}`)],
  "/search/suggestions": () => ["q=zq"],
  "/search/similar-threads": () => ["title=title"],
  "/nearby": () => ["latitude=1&longitude=1"],
  "/unread": () => [`threads=${world.secrets.map(({ ids }) => `${ids[0]}:${ids[0]}`)}`],
  "/me/relations": () => [`ids=${world.author.id}`],
  "/users": () => ["prefix=p"],
  "/u/[handle]": () => ["", "tab=replies", "tab=threads", "tab=media"],
};

/** Every address that a route or a page has in this world. Of the secrets, it names only those that are given. */
function addressesOf(template, secrets, idsOf) {
  const values = {
    id: secrets.flatMap(idsOf),
    slug: ["open", ...secrets.flatMap(({ slug }) => slug ?? [])],
    tag: ["shared", ...secrets.map(({ word }) => word)],
    handle: [world.author.handle, "follower"],
    ...{ side: ["followers"], shelf: ["unpublished"], roster: ["pending"], period: ["all"] },
  };
  const paths = [...template.matchAll(/[{[](\w+)[}\]]/g)].reduce(
    (all, [hole, name]) =>
      all.flatMap((path) => (values[name] ?? ["none"]).map((value) => path.replace(hole, value))),
    [template],
  );
  return paths.flatMap((path) =>
    (QUERIES[template]?.() ?? [""]).map((query) => `${path}?${query}`),
  );
}

/** Each GET route, in each of its orders and views. */
function apiAddresses(secrets) {
  return Object.entries(api.paths).flatMap(([route, { get }]) => {
    if (!get || /^\/(lab|auth|openapi)/.test(route)) return [];
    const choices = ["order", "view"].flatMap(
      (wanted) =>
        get.parameters
          .find(({ name }) => name === wanted)
          ?.schema.enum?.slice(1)
          .map((it) => `&${wanted}=${it}`) ?? [],
    );
    const isOfPost = /^\/(posts|threads)\//.test(route);
    const addresses = addressesOf(route, secrets, ({ ids }) =>
      isOfPost ? [ids[0], ids.at(-1)] : [],
    );
    return addresses.flatMap((address) =>
      ["", ...choices].map((choice) => `${address}&limit=200${choice}`),
    );
  });
}

async function readApi(role, secrets) {
  const answers = new Map();
  for (const address of apiAddresses(secrets))
    answers.set(address, await world.readers[role].call("GET", address));
  return answers;
}

const textOf = ({ body }) => JSON.stringify(body) ?? "";
const closedTo = (role) => world.secrets.filter(({ readers }) => !readers.includes(role));
/** A reader's own lists keep the slots of what they could once see. */
const couldSee = (role, secret) =>
  world.closing.includes(secret) ||
  (role === "former" && ["patrons", "subforum", "followers"].includes(secret.name));
const OWN_LISTS = /^\/(me\/(bookmarks|export)|bookmarks)/;

function leaksOf(role, answers, mayHaveIds) {
  return [...answers].flatMap(([asked, answer]) =>
    leaksIn(textOf(answer), role, world.secrets, {
      asked,
      mayHaveIds: (secret) => mayHaveIds(secret, asked),
    }).map((leak) => `${role} ${asked} ${leak}`),
  );
}

test("every page has a stated rule", () => {
  expect([...PAGE_RULES.keys()].sort()).toEqual(pagesOnDisk().sort());
});

test("closing a forum, moving a thread or leaving a group hides the content at once, also from old pins and open sockets", async () => {
  const url = await serveOwnSockets();
  const [before, sockets] = [{}, []];
  for (const role of ["visitor", "stranger", "former", "patron"]) {
    const { token } = world.readers[role];
    const seen = world.secrets.filter(
      (secret) => couldSee(role, secret) && secret.name !== "subforum",
    );
    before[role] = [...(await readApi(role, seen))].filter(([, { body }]) => body?.pin);
    for (const [address] of before[role].filter(([it]) =>
      /^\/(threads|tags|trending|users|forums|home)[^&]*&limit=200$/.test(it),
    ))
      sockets.push({
        role,
        address,
        ...(await subscribe(url, address, token && { authorization: `Bearer ${token}` })),
      });
  }
  expect(textOf({ body: before.visitor })).toContain(world.closing[0].word);
  await world.closeDoors();

  for (const [role, lists] of Object.entries(before)) {
    const again = new Map();
    for (const [address, { body }] of lists) {
      for (const pinned of [address, `${address}&pin=${body.pin}`, `${address}&since=${body.pin}`])
        again.set(pinned, await world.readers[role].call("GET", pinned));
    }
    expect(leaksOf(role, again, (secret) => couldSee(role, secret))).toEqual([]);
  }
  const borrowed = await anonymous.call("GET", "/threads", {
    params: { pin: (await world.readers.patron.get("/threads")).pin },
  });
  expect(borrowed.body.error.code).toBe("pin_expired");

  await runJobs();
  const known = new Set(world.secrets.flatMap(({ ids }) => ids));
  for (const secret of world.secrets) await world.addTo(secret);
  await runJobs();
  const heard = (role) =>
    JSON.stringify(sockets.filter((it) => it.role === role).map(({ messages }) => messages));
  await expect.poll(() => heard("patron")).toContain(world.secrets[0].ids.at(-2));
  const fresh = world.secrets.map((secret) => ({
    ...secret,
    word: "-none-",
    ids: secret.ids.filter((id) => !known.has(id)),
  }));
  for (const role of Object.keys(before)) expect(leaksIn(heard(role), role, fresh, {})).toEqual([]);
});

test.for(ROLES)(
  "no route tells the role %s anything that is not for it, and each audience gets its own",
  async (role) => {
    const answers = await readApi(role, closedTo(role));
    expect(
      leaksOf(role, answers, (secret, asked) => couldSee(role, secret) && OWN_LISTS.test(asked)),
    ).toEqual([]);
    for (const { ids, slug } of closedTo(role)) {
      for (const [address, { status }] of answers) {
        if (ids.some((id) => address.includes(`/${id}`)) || address.includes(`/forums/${slug}`))
          expect([401, 404], address).toContain(status);
      }
    }

    const { handle } = world.author;
    const allowed = world.secrets.filter(({ readers }) => readers.includes(role));
    const threads = allowed.filter(({ name }) => name !== "followers");
    const gets = (path) => [...answers].find(([address]) => address.startsWith(`${path}?`))[1];
    for (const path of [
      "/threads",
      "/trending",
      "/tags/shared/posts",
      `/users/${handle}/replies`,
      `/users/${handle}/threads`,
    ])
      for (const { word } of threads) expect(textOf(gets(path)), path).toContain(word);
    for (const path of ["/search", `/users/${handle}/media`])
      for (const { word } of allowed) expect(textOf(gets(path)), path).toContain(word);
    expect(gets(`/users/${handle}`).body.account.counts).toMatchObject({
      threads: 1 + threads.length,
      media: allowed.length,
      posts: role === "follower" ? 3 : 1,
    });
    expect(gets("/threads").body.total).toBe(1 + threads.length);
    expect(gets("/leaderboards/all").body.leaders).toEqual([]);
  },
);

test("neither mail nor a push tells of a post whose forum was closed before they were sent", async () => {
  const { admin } = world.readers;
  const [ada, address] = [await newPerson(), "ada@mail.example"];
  const [device, browser] = [await deviceOf(ada), pushes.newBrowser()];
  await device.send("PUT", "/me/push", browser.subscription);
  if (hasMailpit) {
    await newDevice().send("POST", "/auth/codes", { address });
    await device.send("PUT", "/me/address", {
      address,
      code: await codeSentTo(outside.inboxes, address),
    });
  }
  await admin.send("POST", "/forums", { slug: "soon" });
  for (const [forum, word] of [
    ["soon", "Withheld"],
    ["open", "Delivered"],
  ])
    await admin.send("POST", `/forums/${forum}/threads`, {
      title: word,
      body: `${word} @${ada.handle}`,
    });
  await runLocalJobs();
  await admin.send("PATCH", "/forums/soon", { access: { read: ["staff"] } });
  await admin.send("POST", "/forums/soon/threads", {
    title: "Withheld",
    body: `Withheld @${ada.handle}`,
  });
  await runLocalJobs();
  expect((await ada.get("/me/badges")).notifications).toBe(1);

  for (const job of [sendPush, sendReminder]) await ageJobs(job, "1 hour");
  await age("push_subscriptions", "paused_until", "1 hour");
  await runJobs();
  const sent = [
    browser.received.map(({ payload }) => payload),
    ...(hasMailpit ? [await receivedBy(outside.inboxes, address)] : []),
  ];
  for (const text of sent.map((it) => JSON.stringify(it))) {
    expect(text).toContain("Delivered");
    expect(text).not.toContain("Withheld");
  }
});

async function fetchAs(role, path) {
  server ??= await startDogear([], stores().settings);
  const { token } = world.readers[role];
  const response = await fetch(server.url + path, {
    redirect: "manual",
    headers: token && { authorization: `Bearer ${token}` },
  });
  const location = response.headers.get("location") ?? "";
  return {
    status: response.status,
    location,
    body: `${location} ${await response.text()}`,
    headers: response.headers,
  };
}

const RANKS = ["open", "reader", "member", "keeper", "moderator", "admin"];
const RANK_OF = {
  visitor: "reader",
  former: "member",
  keeper: "keeper",
  moderator: "moderator",
  admin: "admin",
};

test.for(Object.keys(RANK_OF))(
  "no page, feed, file or old URL tells the role %s anything that is not for it",
  async (role) => {
    const [answers, closed] = [new Map(), closedTo(role)];
    for (const [page, rule] of PAGE_RULES) {
      const isAllowed = RANKS.indexOf(rule) <= RANKS.indexOf(RANK_OF[role]);
      const addresses = addressesOf(page, closed, ({ ids }) =>
        page.startsWith("/messages") ? [] : [ids[page.endsWith("move") ? 1 : 0]],
      );
      for (const address of isAllowed ? addresses : addresses.slice(0, 1)) {
        const answer = await fetchAs(role, address);
        expect(answer.status, address).toBeLessThan(500);
        if (!isAllowed) expect([307, 404], address).toContain(answer.status);
        answers.set(address, answer);
      }
    }
    for (const { file, oldUrl, slug, readers } of world.secrets) {
      const [image, old] = [await fetchAs(role, file), await fetchAs(role, oldUrl)];
      expect([image.status, old.status], oldUrl).toEqual(
        readers.includes(role) ? [200, 301] : [404, 404],
      );
      expect(image.headers.get("cache-control")).not.toContain("public");
      if (slug)
        answers.set(
          `/sitemap.xml?forum=${slug}`,
          await fetchAs("visitor", `/sitemap.xml?forum=${slug}`),
        );
    }
    expect(
      leaksOf(role, answers, (secret, asked) => couldSee(role, secret) && OWN_LISTS.test(asked)),
    ).toEqual([]);
    for (const { word, name } of world.secrets.filter(({ readers }) => readers.includes(role)))
      expect(answers.get("/threads?").body, name).toContain(word);
  },
);

test("an answer that visitors share is never a member's", async () => {
  for (const path of ["/threads", "/api/v1/threads"]) {
    for (const role of ["visitor", "visitor", "patron", "visitor", "patron", "visitor"]) {
      const { body, headers } = await fetchAs(role, path);
      expect(body.includes(world.secrets[0].word)).toBe(role === "patron");
      if (role === "patron") expect(headers.get("cache-control")).toContain("no-store");
    }
  }
});

const OPEN_ROUTES = /^\/(auth\/|unsubscribe\/|site$|health$|ready$|openapi)/;

test("a members-only site gives an outsider nothing but the way in", async () => {
  const { admin, stranger } = world.readers;
  const media = [{ id: (await upload(stranger)).id }];
  const { post } = await stranger.send("POST", "/posts", { body: "For members", media });
  expect((await fetchAs("visitor", post.media[0].url)).status).toBe(200);
  await admin.send("PATCH", "/site", { access: "members" });
  await expect.poll(async () => (await fetchAs("visitor", "/threads")).status).toBe(307);

  for (const [route, methods] of Object.entries(routes).filter(([it]) => !OPEN_ROUTES.test(it))) {
    for (const method of Object.keys(methods)) {
      const { status } = await anonymous.call(method, route.replaceAll(/\{\w+\}/g, "1"));
      expect(status, `${method} ${route}`).toBe(401);
    }
  }
  const signs = new RegExp(`For members|shared|${world.author.handle}|/f/open`);
  for (const [address, answer] of await readApi("pending", []))
    expect(textOf(answer), address).not.toMatch(signs);
  for (const [page, rule] of PAGE_RULES) {
    const address = page.replaceAll(/\[\w+\]/g, "1");
    for (const role of ["visitor", "pending"]) {
      const { status, location, body } = await fetchAs(role, address);
      expect(body, address).not.toMatch(signs);
      if (rule !== "open" && role === "visitor")
        expect([status, location.split("?")[0]], address).toEqual([307, "/sign-in"]);
    }
  }
  const statuses = [];
  for (const role of ["visitor", "pending", "stranger"])
    statuses.push((await fetchAs(role, post.media[0].url)).status);
  expect(statuses).toEqual([404, 404, 200]);
  expect((await fetchAs("stranger", "/latest")).body).toContain("For members");
});
