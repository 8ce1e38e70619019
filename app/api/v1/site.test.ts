// The site's own settings, pictures and switches, and the admin's start page.
import { sql } from "drizzle-orm";
import sharp from "sharp";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { identityOf } from "@/app/_lib/identity";
import { GET as getPicture } from "@/app/icons/site/[name]/route";
import { GET as getManifest } from "@/app/manifest.webmanifest/route";
import { sweepMedia } from "@/lib/content/media/sweep";
import { countActivity } from "@/lib/discovery/figures/activity";
import { readConfig } from "@/lib/platform/config/config";
import { rows } from "@/lib/platform/postgres/database";
import { DAY_MS } from "@/lib/platform/time";
import { publishDuePosts } from "@/lib/publishing/publish-due-posts";
import { site, SITE_DEFAULTS } from "@/lib/site/site";
import { actAs, anonymous, ORIGIN } from "@/test/api";
import { addPosts, makeThread } from "@/test/content";
import { picture, pixelBomb, SCRIPTED_SVG, VIDEOS } from "@/test/media";
import { receivedBy, startOutside, UNDELIVERABLE } from "@/test/outside";
import { mailpitProgram } from "@/test/programs";
import { freePorts } from "@/test/servers";
import { configure, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin, ada;
beforeAll(async () => {
  [admin, ada] = [await actAs("root", "admin"), await actAs("ada")];
});

async function change(fields) {
  onTestFinished(() => admin.send("PATCH", "/site", SITE_DEFAULTS));
  return (await admin.send("PATCH", "/site", fields)).site;
}
async function outcomeOf(client, method, path, body) {
  const answer = await client.call(method, path, { body });
  return answer.body?.error?.detail ?? answer.status;
}
const png = (width, height) => picture(width, height).png().toBuffer();
function fetchPicture(path) {
  const url = new URL(path, ORIGIN);
  const params = Promise.resolve({ name: url.pathname.split("/").at(-1) });
  return getPicture(new Request(url), { params });
}
async function sizeAt(path) {
  const { width, height } = await sharp(await (await fetchPicture(path)).arrayBuffer()).metadata();
  return `${width}x${height}`;
}
const leftToDo = async () =>
  (await admin.get("/site/checklist")).checklist.flatMap((it) => (it.isDone ? [] : it.name));

describe("the start page", () => {
  test("has a checklist that follows the site's state", async () => {
    expect((await admin.get("/site/checklist")).checklist.some((it) => it.isDone)).toBe(false);
    const texts = {
      description: "D",
      welcome: "W",
      about: "A",
      rules: "R",
      terms: "T",
      privacy: "P",
    };
    await change({ name: "Tea", ...texts });
    for (const name of ["logo", "icon"]) await admin.send("PUT", `/site/${name}`, await png());
    expect(await leftToDo()).toEqual(["forum", "post", "mail", "staff"]);
    await change({ forum: false });
    expect(await leftToDo()).toEqual(["post", "mail", "staff"]);

    await change({ forum: true, rules: " \n" });
    await admin.send("DELETE", "/site/logo");
    await admin.send("POST", "/forums", { slug: "general" });
    await ada.post({});
    await actAs("mod", "moderator");
    expect(await leftToDo()).toEqual(["logo", "rules", "mail"]);
  });

  test("counts each day's published posts, their authors, and sign-ups", async () => {
    const midnight = Math.floor(Date.now() / DAY_MS) * DAY_MS - 3 * DAY_MS;
    const at = (ms) => new Date(midnight + ms).toISOString();
    await admin.ingest([{ type: "account", handle: "early", createdAt: at(0) }]);
    await addPosts(admin, [
      { author: "ada", publishedAt: at(-1) },
      { author: "ada", publishedAt: at(0) },
      { author: "ada", publishedAt: at(1) },
      { author: "early", publishedAt: at(DAY_MS - 1) },
      { author: "root", publishedAt: at(2), deleted: true },
      { author: "root", publishedAt: at(3), private: true },
      { author: "root", publishedAt: at(-40 * DAY_MS) },
    ]);

    const { days } = await admin.get("/site/activity");
    const day = at(0).slice(0, 10);
    const dayIn = (all) => all.find((it) => it.day === day);
    expect(days).toHaveLength(30);
    expect(dayIn(days)).toEqual({ day, posts: 3, activeMembers: 2, signUps: 1, isCapped: false });
    expect(days.reduce((sum, { posts }) => sum + posts, 0)).toBe(await countRecentPosts());
    expect(dayIn(await countActivity(2))).toMatchObject({ posts: 2, isCapped: true });
  });

  const countRecentPosts = async () =>
    (
      await rows(
        sql`select from posts where status = 'published' and published_at > now() - interval '20 days'`,
      )
    ).length;

  test.runIf(mailpitProgram)("sends a test mail, and gives the mail server's answer", async () => {
    const send = (to) => admin.send("POST", "/site/test-mail", { to });
    const to = "owner@mail.example";
    expect(await outcomeOf(admin, "POST", "/site/test-mail", { to })).toBe("no_mail_server");
    const outside = await startOutside();
    onTestFinished(outside.stop);
    const { mail } = readConfig(outside.settings);
    configure({ mail });
    expect(await outcomeOf(admin, "POST", "/site/test-mail", { to: `${to}, b@mail.example` })).toBe(
      400,
    );

    expect((await send(UNDELIVERABLE.email)).answer).toMatch(/^550 /);
    expect(await leftToDo()).toContain("mail");
    expect(await send(to)).toEqual({
      outcome: "sent",
      answer: expect.stringMatching(/^250 .*queued/),
    });
    expect(await receivedBy(outside.inboxes, to)).toMatchObject([
      { subject: "A test mail from Dogear" },
    ]);
    expect(await leftToDo()).not.toContain("mail");

    const [closedPort] = await freePorts(1);
    configure({ mail: { ...mail, url: `smtp://127.0.0.1:${closedPort}` } });
    expect(await leftToDo()).toContain("mail");
    expect(await send(to)).toEqual({
      outcome: "server_down",
      answer: expect.stringContaining("ECONNREFUSED"),
    });
  });
});

describe("the settings", () => {
  test("are tidied, shown to anyone, and logged in short", async () => {
    const links = [
      { label: "Shop", url: "shop.example" },
      { label: "Help", url: "/f/help" },
    ];
    await change({ accent: "#1A6FB5", description: " Tea ", links, terms: "x".repeat(32_000) });
    expect((await anonymous.get("/site")).site).toMatchObject({
      accent: "#1a6fb5",
      description: "Tea",
      links: [{ label: "Shop", url: "https://shop.example" }, links[1]],
    });
    expect(identityOf(await site.read()).documents).toEqual(["about", "terms"]);
    const [{ value }] = (await admin.get("/audit-log")).items;
    expect(value.details).toMatchObject({ links: "Shop, Help", terms: `${"x".repeat(200)}…` });
  });

  test.each([
    { accent: "red" },
    { accent: "#123456;display:none" },
    { landing: "nearby" },
    { welcome: "x".repeat(1001) },
    { links: [{ label: " ", url: "a.example" }] },
    { links: Array(9).fill({ label: "A", url: "a.example" }) },
    ...["javascript:alert(1)", "//a.example", "/\\a.example", "/\t/a.example", ""].map((url) => ({
      links: [{ label: "A", url }],
    })),
  ])("refuse %j, and name the field", async (body) => {
    const { status, body: answer } = await admin.call("PATCH", "/site", { body });
    expect([status, answer.error.message.split(/[.:]/)[0]]).toEqual([400, Object.keys(body)[0]]);
  });

  test("never leave both halves off, or the landing page in a part that is off", async () => {
    const patch = (body) => outcomeOf(admin, "PATCH", "/site", body);
    await change({ landing: "forums" });
    expect(await patch({ forum: false, name: "Lost" })).toBe("landing_off");
    expect(await patch({ timeline: false, landing: "latest" })).toBe("landing_off");
    expect(await change({ landing: "about" })).toMatchObject({
      name: "Dogear",
      forum: true,
      timeline: true,
    });
    const outcomes = await Promise.all([patch({ forum: false }), patch({ timeline: false })]);
    expect(outcomes.sort()).toEqual([200, "both_off"]);
  });
});

describe("a picture", () => {
  test("is drawn in each size, and outlives its uploader and the sweep", async () => {
    const other = await actAs("other", "admin");
    await other.send("PUT", "/site/logo", await png(1000, 100));
    await other.send("PUT", "/site/icon", await png(60, 40));
    await admin.send("PUT", "/users/other/role", { role: "member" });
    await admin.send("DELETE", "/users/other");
    await runJobs();
    await sweepMedia.run();

    const { logo, icon } = (await anonymous.get("/site")).site;
    expect([await sizeAt(logo), await sizeAt(icon)]).toEqual(["640x64", "512x512"]);
    expect((await fetchPicture(logo)).headers.get("cache-control")).toContain("immutable");
    const { icons } = await (await getManifest()).json();
    for (const { src, sizes } of icons) expect(await sizeAt(src)).toBe(sizes);
    expect(await sizeAt("/icons/site/apple-touch.png")).toBe("180x180");
    expect(identityOf(await site.read())).toMatchObject({
      logo,
      mark: expect.stringContaining("favicon"),
    });
  });

  test("gets a new address when it is replaced, and gives way to Dogear's when it is removed", async () => {
    const put = async () => (await admin.send("PUT", "/site/icon", await png())).site.icon;
    const [first, second] = [await put(), await put()];
    expect(second).not.toBe(first);
    expect((await fetchPicture(first)).headers.get("cache-control")).not.toContain("immutable");
    await admin.send("DELETE", "/site/icon");
    expect((await anonymous.get("/site")).site.icon).toBeNull();
    expect((await fetchPicture(second)).status).toBe(404);
    expect((await fetchPicture("/icons/site/192.png")).headers.get("location")).toBe(
      "/icons/192.png",
    );
  });

  test("must be a whole image of a fair size", async () => {
    const files = [
      SCRIPTED_SVG,
      VIDEOS.mp4(),
      await pixelBomb(),
      (await png(400, 400)).subarray(0, 200),
    ];
    const outcomes = [];
    for (const file of files) outcomes.push(await outcomeOf(admin, "PUT", "/site/logo", file));
    expect(outcomes).toEqual([
      "picture_not_an_image",
      "picture_not_an_image",
      "too_many_pixels",
      "damaged",
    ]);
  });
});

describe("a part that is switched off", () => {
  test("refuses its own routes and no others, and has lost nothing when it is on again", async () => {
    const [thread, post] = [await makeThread(admin, 1), await ada.post({})];
    const body = "Words";
    const place = { latitude: 1, longitude: 1 };
    const requests = {
      forum: [
        ...[
          "/forums",
          "/threads",
          "/me/unread",
          "/users/ada/threads",
          `/threads/${thread.id}/posts`,
        ].map((path) => ["GET", path]),
        ["POST", `/forums/${thread.forum}/threads`, { title: "A", body }],
        ["POST", "/posts", { body, threadId: thread.id }],
        ["POST", "/posts", { body, parentId: thread.id }],
      ],
      timeline: [
        ...["/home", "/latest", "/users/ada/posts"].map((path) => ["GET", path]),
        ["POST", "/posts", { body }],
        ["POST", "/posts", { body, parentId: post }],
        ["PUT", `/posts/${thread.id}/repost`],
      ],
      recommended: [["GET", "/recommended"]],
      nearby: [
        ["GET", "/nearby?latitude=1&longitude=1"],
        ["POST", "/posts", { body, place }],
      ],
      leaderboard: [["GET", "/leaderboards/all"]],
    };

    for (const off of Object.keys(requests)) {
      await change({ ...SITE_DEFAULTS, [off]: false });
      const { off: gone } = identityOf(await site.read());
      expect(gone).toEqual(off === "timeline" ? [off, "recommended", "nearby"] : [off]);
      for (const [part, calls] of Object.entries(requests)) {
        const expected = part === off ? `^${off}_off$` : gone.includes(part) ? "_off$" : "^20";
        for (const call of calls)
          expect(String(await outcomeOf(ada, ...call)), `${off}: ${call[1]}`).toMatch(
            new RegExp(expected),
          );
      }
    }
    expect(await ada.walk("/users/ada/posts")).toContain(post);
    expect(await ada.walk(`/threads/${thread.id}/posts`)).toContain(thread.id);
  });

  test("publishes nothing that was written earlier, and keeps it as a draft", async () => {
    const draft = await ada.post({ draft: true });
    const due = await ada.post({ publishAt: "2999-01-01T00:00:00Z" });
    await change({ timeline: false });
    expect(await outcomeOf(ada, "POST", `/posts/${draft}/submit`, {})).toBe("timeline_off");
    expect(await outcomeOf(ada, "PUT", "/me/import", Buffer.from("{}"))).toBe("timeline_off");
    await rows(sql`update posts set published_at = now() where id = ${due}`);
    await publishDuePosts.run();
    expect((await ada.get(`/posts/${due}`)).post.status).toBe("draft");
  });
});
