import { describe, expect, test } from "vitest";
import { getAccount } from "@/lib/accounts/find-account";
import { importPath } from "@/lib/transfer/import/import-path";
import { actAs, anonymous } from "@/test/api";
import { ARCHIVE, readEverything, STRANGERS, writeEverything } from "@/test/everything";
import { fileWith } from "@/test/inputs";
import { findFaults, setUpSite } from "@/test/site";
import { exportSite } from "./export-site";

const first = {};

async function exported(handle) {
  let text = "";
  for await (const chunk of exportSite(handle && (await getAccount(handle)).id)) text += chunk;
  return text;
}

/** With each id replaced by the order in which it first came up. */
async function crawl() {
  // A review is opened anew, and says only that the post was held.
  const seen = (await readEverything()).map((it) =>
    it.path === "/reviews" ? { ...it, body: it.body.items?.map(({ value }) => value.post) } : it,
  );
  const ids = new Map();
  const text = JSON.stringify(seen, (key, value) =>
    ["pin", "list", "parts", "next", "prev"].includes(key) ? Boolean(value) : value,
  )
    .replaceAll(/"~\d+"/g, '"~"')
    .replaceAll(/\b\d{16,19}\b/g, (id) => ids.get(id) ?? ids.set(id, `id${ids.size}`).get(id));
  return JSON.parse(text);
}

describe("a site with some of everything", () => {
  setUpSite({ redis: false });

  test("is exported, and importing that into the same site adds nothing", async () => {
    await writeEverything();
    Object.assign(first, {
      answers: await crawl(),
      site: await exported(),
      ada: await exported("ada"),
    });
    expect(first.site).not.toContain("Regretted");
    expect(JSON.stringify(first.answers)).toMatch(/Between us.*First words/s);
    for (const kept of [
      /"text":"Coffee","votes":2/,
      /"imageUrl":"\/media/,
      /"name":"说明.txt"/,
      /"isInline":true/,
    ])
      expect(JSON.stringify(first.answers)).toMatch(kept);
    const again = await importPath(fileWith(first.site));
    expect(again).toMatchObject({
      accounts: 0,
      follows: 0,
      threads: 0,
      posts: 0,
      comments: 0,
      private: 0,
      skipped: 0,
    });
    expect(await exported()).toBe(first.site);
  });
});

describe("an empty site", () => {
  setUpSite({ redis: false });

  test("that imports it gives the same answers apart from ids, and the same records", async () => {
    await importPath(fileWith(first.site));
    expect(await crawl()).toEqual(first.answers);
    expect((await exported()).split("\n")).toEqual(first.site.split("\n"));
    expect(await importPath(fileWith(ARCHIVE), { as: "ada" })).toMatchObject({
      posts: 0,
      private: 0,
    });
    expect(await importPath(fileWith(STRANGERS))).toMatchObject({ accounts: 0, posts: 0 });
    expect((await (await actAs("ada")).get("/me/badges")).notifications).toBe(0);
    expect(await findFaults()).toEqual([]);
  });
});

describe("another empty site", () => {
  setUpSite({ redis: false });

  test("takes one account's export, which has nobody else's posts or address", async () => {
    expect(first.ada).not.toMatch(/Tied|Moved|mail\.example|"role"/);
    await importPath(fileWith(first.ada));
    const { account } = await anonymous.get("/users/ada");
    expect(account).toMatchObject({
      name: "Ada",
      bio: "*Counts*",
      banner: expect.any(String),
      links: ["https://ada.example", "https://b.example/?a,b"],
      pinnedPostId: expect.any(String),
      counts: { posts: 3, replies: 3, followers: 1 },
    });
    expect(await (await actAs("ada")).get("/forums/general/watch")).toEqual({ watching: true });
  });

  test("takes a site's settings only where it has chosen none, and none that it could not keep", async () => {
    expect(first.ada).not.toContain('"type":"site"');
    const root = await actAs("root", "admin");
    await root.send("PATCH", "/site", { name: "Mine", timeline: false });
    const record = { type: "site", name: "Theirs", terms: "Terms", forum: false };
    await importPath(fileWith(JSON.stringify(record)));
    const { site } = await root.get("/site");
    expect(site).toMatchObject({ name: "Mine", terms: "Terms", forum: true, timeline: false });
  });

  test("leaves out of an account's export the messages of someone who has blocked it", async () => {
    const [di, ed] = [await actAs("di"), await actAs("ed")];
    const { conversation } = await di.send("POST", "/conversations", { handles: ["ed", "ada"] });
    await ed.send("PUT", "/users/di/block");
    await ed.send("POST", `/conversations/${conversation.id}/messages`, { body: "Not for Di" });
    expect(await exported("ada")).toContain("Not for Di");
    expect(await exported("di")).not.toMatch(/Not for Di|"read":1/);
  });
});
