import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { Webhook } from "standardwebhooks";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { askClassifier } from "@/lib/moderation/classifier";
import { db } from "@/lib/platform/postgres/database";
import { findWords } from "@/lib/content/words/find-words";
import { actAs, anonymous } from "@/test/api";
import { makeThread, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { decideOn, reviewOf } from "@/test/moderation";
import { serve } from "@/test/servers";
import { followService } from "@/test/services";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { ageJobs, keepRunning, runSlowJobs } from "@/test/slow-jobs";

setUpSite({ redis: false });

const DEFAULTS = {
  words: ["casino"],
  firstPosts: 0,
  newHours: 0,
  followers: 0,
  reports: 1,
  views: 0,
  classifier: null,
};
let admin, moderator, author;
const setRules = (rules) => admin.send("PATCH", "/rules", rules);
const own = async (id) => (await author.get(`/posts/${id}`)).post;
const shown = async (id) => (await anonymous.get(`/posts/${id}`)).post;
const edit = (id, body, more) => author.send("PATCH", `/posts/${id}`, { body, ...more });
const decide = (review, body) => moderator.call("PUT", `/reviews/${review.id}/decision`, { body });
const APPROVED = { outcome: "approved" };

beforeAll(async () => {
  [admin, moderator] = [await actAs("root", "admin"), await actAs("mod", "moderator")];
});
beforeEach(async () => {
  author = await newPerson();
  await setRules(DEFAULTS);
});

describe("the rules", () => {
  test.for([
    ["Visit our CASINO!", "casino", true],
    ["ｃａｓｉｎｏ", "casino", true],
    ["cas\u200bino", "casino", true],
    ["occasional", "casio", false],
    ["a classic", "ass", false],
    ["free \n money", "Free money", true],
    ["https://spam.example/x", "spam.example", true],
    ["快来赌 博吧", "赌博", true],
    ["加vx详聊", "vx", true],
  ])("in %j, the listed %j is found: %s", async ([written, word, isFound]) => {
    expect(await findWords([word], [written])).toEqual(isFound ? [word] : []);
  });

  test("a listed word holds a post, whether markup splits it or a title has it, but not one by staff", async () => {
    const { forum } = await makeThread(admin, 0);
    const split = await author.post({ body: "cas**in**o" });
    const { thread, post } = await author.send("POST", `/forums/${forum}/threads`, {
      title: "Casino",
      body: "x",
    });
    expect([thread.counts.posts, post.status]).toEqual([0, "in_review"]);
    expect(await reviewOf(moderator, split)).toMatchObject({
      kind: "post",
      causes: ["words"],
      evidence: ["casino"],
    });
    expect((await shown(await moderator.post({ body: "casino" }))).status).toBe("published");

    await decideOn(moderator, thread.id, "The title");
    await edit(thread.id, "x", { title: "Cards" });
    await author.send("POST", `/posts/${thread.id}/submit`);
    await decideOn(moderator, thread.id);
    await runJobs();
    expect((await anonymous.get(`/forums/${forum}/threads`)).items[0].value).toMatchObject({
      id: thread.id,
      title: "Cards",
    });
  });

  test.for([
    "[x](http://ca&#115;ino.example)",
    "[x](http://ca%73ino.example)",
    '[x](/ "ca&#115;ino")',
  ])("the escapes of %s hide nothing", async (body) =>
    expect((await own(await author.post({ body }))).status).toBe("in_review"),
  );

  test("a new account is held until it has posts of its own, or is old enough", async () => {
    await setRules({ firstPosts: 1 });
    await author.send("PUT", `/posts/${await moderator.post({})}/repost`);
    const first = await author.post({});
    expect((await reviewOf(moderator, first)).causes).toEqual(["new_account"]);
    await decideOn(moderator, first);
    expect((await own(await author.post({}))).status).toBe("published");

    await setRules({ newHours: 2 });
    expect((await own(await author.post({}))).status).toBe("in_review");
    await db().execute(
      sql`update accounts set created_at = now() - interval '3 hours' where id = ${author.id}`,
    );
    expect((await own(await author.post({}))).status).toBe("published");
  });

  test("an account is held once its audience is large", async () => {
    await setRules({ followers: 1 });
    expect((await own(await author.post({}))).status).toBe("published");
    await (await newPerson()).relate("PUT", "follow", author);
    expect((await reviewOf(moderator, await author.post({}))).causes).toEqual(["large_audience"]);
  });

  test("a post with many views is reviewed once, and stays up", async () => {
    await setRules({ views: 3 });
    const id = await author.post({});
    async function view(...visitors) {
      for (const visitor of visitors)
        await anonymous.send("POST", "/views", { ids: [id], visitor });
      await runJobs();
      return reviewOf(moderator, id);
    }
    expect(await view("a", "b")).toBeUndefined();
    expect(await view("c", "d")).toMatchObject({
      kind: "second_look",
      causes: ["views"],
      post: { status: "published" },
    });
    await decideOn(moderator, id);
    expect(await view("e", "f")).toBeUndefined();
  });

  test.for([
    {},
    { words: ["!!"] },
    { reports: -1 },
    { classifier: "ftp://127.0.0.1" },
    { classifier: "http://a:b@127.0.0.1" },
    { classifier: "x" },
  ])("%j is refused", async (body) =>
    expect((await admin.call("PATCH", "/rules", { body })).status).toBe(400),
  );
});

describe("a decision", () => {
  test("can go against a post any number of times, each with its reason", async () => {
    const id = await author.post({ body: "casino" });
    for (const round of [1, 2, 3]) {
      await decideOn(moderator, id, `Reason ${round}`);
      expect(await own(id)).toMatchObject({ status: "rejected", moderatorNote: `Reason ${round}` });
      await edit(id, `Try ${round}`);
      await author.send("POST", `/posts/${id}/submit`);
    }
    await decideOn(moderator, id);
    expect(await shown(id)).toMatchObject({ body: "Try 3", moderatorNote: null });
    expect((await anonymous.get(`/posts/${id}/history`)).version.previous).toBeNull();
  });

  test("is about the version that was reviewed, and not one written since", async () => {
    const id = await author.post({ body: "A casino in a film" });
    const seen = await reviewOf(moderator, id);
    await edit(id, "Something else");
    expect((await decide(seen, APPROVED)).body.error).toMatchObject({
      code: "conflict",
      detail: "review_closed",
    });
    expect((await reviewOf(moderator, id)).post).toMatchObject({
      version: 2,
      html: "<p>Something else</p>",
      status: "in_review",
    });
  });

  test("changes nothing when it is repeated, and only one of two opposites is taken", async () => {
    const id = await author.post({ body: "casino" });
    const review = await reviewOf(moderator, id);
    const logged = (await moderator.get("/audit-log")).total;
    const answers = await Promise.all(
      times(6, (n) => decide(review, n % 2 ? APPROVED : { outcome: "rejected", reason: "No" })),
    );
    const isUp = (await own(id)).status === "published";
    expect(answers.map(({ status }) => status)).toEqual(
      times(6, (n) => (Boolean(n % 2) === isUp ? 204 : 409)),
    );
    expect((await moderator.get("/audit-log")).total).toBe(logged + 1);
  });

  test("that comes late leaves pinned pages still, and since gives the post once", async () => {
    const thread = await makeThread(admin, 2);
    const held = await author.post({ body: "casino", threadId: thread.id });
    const later = await author.post({ threadId: thread.id });
    const { pin } = await anonymous.get(thread.path);
    await decideOn(moderator, held);
    expect(await anonymous.walk(thread.path, { pin })).toEqual([...thread.ids, later]);
    expect(await anonymous.walk(thread.path, { since: pin })).toEqual([held]);
    expect(await anonymous.walk(thread.path)).toEqual([...thread.ids, held, later]);
  });

  test("for a post that is scheduled leaves it to its time", async () => {
    const id = await author.post({
      body: "casino",
      publishAt: new Date(Date.now() + 3_600_000).toISOString(),
    });
    await decideOn(moderator, id);
    expect((await own(id)).status).toBe("scheduled");
  });

  test("on an edit finds the approved version still up", async () => {
    const id = await author.post({ body: "Good" });
    await edit(id, "casino #one");
    expect(await shown(id)).toMatchObject({
      body: "Good",
      editedAt: null,
      editStatus: null,
      edit: null,
    });
    expect(await own(id)).toMatchObject({
      body: "Good",
      editStatus: "in_review",
      edit: { body: "casino #one" },
    });

    await decideOn(moderator, id, "No");
    expect(await own(id)).toMatchObject({
      body: "Good",
      editStatus: "rejected",
      moderatorNote: "No",
    });
    expect((await shown(id)).moderatorNote).toBeNull();

    await edit(id, "Better #two");
    expect(await reviewOf(moderator, id)).toMatchObject({
      kind: "edit",
      causes: ["resubmitted"],
      post: { version: 3 },
    });
    await decideOn(moderator, id);
    expect(await own(id)).toMatchObject({ body: "Better #two", version: 3, editStatus: null });
    expect([
      await anonymous.walk("/tags/one/posts"),
      await anonymous.walk("/tags/two/posts"),
    ]).toEqual([[], [id]]);
    expect((await anonymous.get(`/posts/${id}/history`)).version.previous).toBe(1);
  });
});

describe("reports", () => {
  const report = (by, id) => by.send("PUT", `/posts/${id}/report`, { reason: `By ${by.handle}` });

  test("bring a review once enough accounts make them, and none can bring it back", async () => {
    await setRules({ reports: 2 });
    const [id, one, two] = [await author.post({}), await newPerson(), await newPerson()];
    for (const by of [one, one]) await report(by, id);
    expect(await reviewOf(moderator, id)).toBeUndefined();
    await report(two, id);
    expect((await reviewOf(moderator, id)).reports).toMatchObject({
      total: 2,
      first: [{ reason: `By ${one.handle}` }, { account: { id: two.id } }],
    });

    await decideOn(moderator, id);
    for (const by of [one, two]) await report(by, id);
    expect(await reviewOf(moderator, id)).toBeUndefined();
  });

  test("are not shaken off by an edit, or by deleting the post", async () => {
    const id = await author.post({});
    await report(await newPerson(), id);
    await edit(id, "Changed");
    expect((await reviewOf(moderator, id)).post.version).toBe(2);
    await author.remove(id);
    expect((await reviewOf(moderator, id)).post).toMatchObject({
      status: "deleted",
      html: "<p>Changed</p>",
    });
    await decideOn(moderator, id, "Rude");
    expect((await author.call("POST", `/posts/${id}/restore`)).status).toBe(403);
    expect((await author.get(`/posts/${id}/history`)).post).toMatchObject({
      status: "taken_down",
      moderatorNote: "Rude",
    });

    // A moderator who thinks again must not publish what its author has deleted.
    await moderator.send("POST", `/posts/${id}/restore`);
    expect((await author.get(`/posts/${id}/history`)).post.status).toBe("deleted");
    await author.send("POST", `/posts/${id}/restore`);
    expect((await shown(id)).status).toBe("published");
  });
});

describe("the classifier", () => {
  async function useClassifier(answer) {
    const asked = [];
    const server = await serve(async (request, response) => {
      const { data } = new Webhook(classifierSecret).verify(await text(request), request.headers);
      asked.push(data);
      answer(data, response);
    });
    onTestFinished(server.stop);
    const { classifierSecret } = await setRules({ classifier: server.url });
    return asked;
  }
  const letTimePass = () => ageJobs(askClassifier, "2 hours");

  test("approves, rejects or asks for a person, and overrules no other rule", async () => {
    const asked = await useClassifier(({ body }, response) =>
      response.end(JSON.stringify({ verdict: body.split(" ")[0], reason: "It says so" })),
    );
    const ids = [];
    for (const body of ["approve", "reject", "review", "approve casino"])
      ids.push(await author.post({ body }));
    await runSlowJobs();

    expect(asked.find(({ postId }) => postId === ids[0])).toMatchObject({
      version: 1,
      author: { id: author.id },
      body: "approve",
    });
    expect((await own(ids[0])).status).toBe("published");
    expect(await own(ids[1])).toMatchObject({ status: "rejected", moderatorNote: "It says so" });
    expect(await reviewOf(moderator, ids[2])).toMatchObject({
      causes: ["classifier"],
      evidence: ["It says so"],
    });
    expect((await reviewOf(moderator, ids[3])).causes).toEqual(["words"]);
    await letTimePass();
    await runSlowJobs();
    expect(asked).toHaveLength(4);
  });

  test("leaves the post waiting while it is down, redirects or talks nonsense", async () => {
    const answers = [
      (response) => response.destroy(),
      (response) => response.writeHead(503).end('{"verdict":"approve"}'),
      (response) => response.writeHead(307, { location: "/other" }).end(),
      (response) => response.end("<html>"),
      (response) => response.end('{"verdict":"approve"}'),
    ];
    const asked = await useClassifier((_, response) => answers[asked.length - 1](response));
    const told = await followService(admin, "classifier");
    const id = await author.post({});
    for (const [round] of answers.entries()) {
      expect((await reviewOf(moderator, id)).causes).toEqual(["unclassified"]);
      await runSlowJobs();
      await runSlowJobs();
      expect(asked).toHaveLength(round + 1);
      await letTimePass();
    }
    expect((await shown(id)).status).toBe("published");
    expect(told.logged()).toEqual([
      expect.stringContaining("is failing"),
      "The classifier works again.",
    ]);
    expect(await told.shown()).toMatchObject([
      { cause: "Its answer is not JSON.", recoveredAt: expect.any(String) },
    ]);
  });

  test("settles other posts while it is slow over one", async () => {
    let held;
    const approve = (response) => response.end('{"verdict":"approve"}');
    await useClassifier(({ body }, response) =>
      body === "slow" ? (held = response) : approve(response),
    );
    const slow = await author.post({ body: "slow" });
    await letTimePass();
    const stop = keepRunning(askClassifier);
    await expect.poll(() => held).toBeDefined();
    const later = await author.post({});
    await expect.poll(async () => (await own(later)).status).toBe("published");
    approve(held);
    await stop();
    expect((await own(slow)).status).toBe("published");
  });

  test("is left alone for as long as its Retry-After asks", async () => {
    const asked = await useClassifier((_, response) =>
      response.writeHead(429, { "retry-after": "600" }).end(),
    );
    await author.post({});
    for (let round = 0; round < 2; round++) await letTimePass().then(() => runSlowJobs());
    expect(asked).toHaveLength(1);
  });
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
