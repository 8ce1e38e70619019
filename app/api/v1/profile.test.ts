import { expect, test } from "vitest";
import { isPublicFile } from "@/lib/content/media/file-uses";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeThread, minute } from "@/test/content";
import { newPerson } from "@/test/home";
import { picture, upload, VIDEOS } from "@/test/media";
import { runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

const edit = (client, body) => client.call("PATCH", "/me", { body });

test("a member changes their name and their bio apart, and their posts show the name", async () => {
  const ada = await newPerson();
  const id = await ada.post({});
  await edit(ada, { bio: "*Hi* <script>" });
  await edit(ada, { name: " Ada L. " });
  expect((await anonymous.get(`/users/${ada.handle}`)).account).toMatchObject({
    name: "Ada L.",
    bioHtml: "<p><em>Hi</em> &lt;script&gt;</p>",
  });
  expect((await anonymous.get(`/posts/${id}`)).post.author.name).toBe("Ada L.");
  expect((await edit(ada, { bio: "" })).body.account).toMatchObject({ bio: "", bioHtml: "" });
});

test("a bio is hidden from a reader whom its owner has blocked", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  await edit(ada, { bio: "Hello" });
  const bioSeen = async () => (await bo.get(`/users/${ada.handle}`)).account.bio;
  expect(await bioSeen()).toBe("Hello");
  await ada.relate("PUT", "block", bo);
  expect(await bioSeen()).toBe("");
});

test.for([
  [{ name: "\u200b" }, /^name: must be visible/],
  [{ name: "a\nb" }, /^name: must be one line/],
  [{}, /name, a bio/],
  [{ name: " " }, /^name: must not be empty/],
  [{ bio: "x".repeat(501) }, /^bio: must be at most 500/],
  [{ name: "A", role: "admin" }, /role/],
])("the edit %o is refused", async ([body, message]) => {
  expect((await edit(await newPerson(), body)).body.error.message).toMatch(message);
});

const profileOf = async ({ handle }, viewer = anonymous) =>
  (await viewer.get(`/users/${handle}`)).account;

test("links get a scheme, and only web addresses are taken", async () => {
  const ada = await newPerson();
  const typed = [" example.org/a ", "http://example.org", "example.org:8080", "example.org/a"];
  const links = ["https://example.org/a", "http://example.org", "https://example.org:8080"];
  expect((await edit(ada, { links: typed })).body.account.links).toEqual(links);

  const bad = [
    "javascript:alert(1)",
    "mailto:a@example.org",
    "",
    "two words",
    "/path",
    "https:a.org",
  ];
  for (const link of [...bad, "a.org@b.org", "a.org/\u202e", `a.org/${"a".repeat(200)}`])
    expect((await edit(ada, { links: [link] })).status, link).toBe(400);
  expect((await edit(ada, { links: [..."abcde"].map((it) => `${it}.org`) })).status).toBe(400);

  expect((await edit(ada, { bio: "Hi" })).body.account.links).toEqual(links);
  expect((await edit(ada, { links: [] })).body.account.links).toEqual([]);
});

test("a banner is public only while it is on the profile", async () => {
  const ada = await newPerson();
  expect((await ada.call("PUT", "/me/banner", { body: VIDEOS.mp4() })).status).toBe(400);
  const { account } = await ada.send("PUT", "/me/banner", await picture().png().toBuffer());
  expect(await profileOf(ada)).toMatchObject({ banner: account.banner, avatar: null });
  const file = account.banner.split("/").at(-1);
  expect(await isPublicFile(file)).toBe(true);

  await ada.send("DELETE", "/me/banner");
  expect((await profileOf(ada)).banner).toBeNull();
  expect(await isPublicFile(file)).toBe(false);
});

test("an author pins one published profile post, which shows for as long as it can be seen", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  const [first, second] = [await ada.post({}), await ada.post({})];
  const pin = async (who, id) => (await who.call("PUT", `/posts/${id}/pin`)).status;
  const pinned = async () => (await profileOf(ada)).pinnedPostId;

  const [draft, comment] = [await ada.post({ draft: true }), await ada.post({ parentId: first })];
  expect([await pin(bo, first), await pin(bo, draft)]).toEqual([403, 404]);
  expect([await pin(ada, draft), await pin(ada, comment)]).toEqual([409, 409]);

  expect([await pin(ada, first), await pin(ada, second)]).toEqual([204, 204]);
  await ada.send("DELETE", `/posts/${first}/pin`);
  await bo.send("DELETE", `/posts/${second}/pin`);
  expect(await pinned()).toBe(second);

  await ada.send("DELETE", `/posts/${second}`);
  expect(await pinned()).toBeNull();
  await ada.send("POST", `/posts/${second}/restore`);
  expect(await pinned()).toBe(second);
  await ada.send("DELETE", `/posts/${second}/pin`);
  expect(await pinned()).toBeNull();
});

test("a block hides the banner, links and pinned post, and a moderator can clear the first two", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  await edit(ada, { links: ["example.org"] });
  await ada.send("PUT", "/me/banner", await picture().png().toBuffer());
  await ada.send("PUT", `/posts/${await ada.post({})}/pin`);
  await ada.relate("PUT", "block", bo);
  expect(await profileOf(ada, bo)).toMatchObject({ banner: null, links: [], pinnedPostId: null });

  await (await actAs("admin", "admin")).send("DELETE", `/users/${ada.handle}/profile`);
  expect(await profileOf(ada)).toMatchObject({ banner: null, links: [] });
});

test("an account has joined by the time of its first post, and counts its threads and media", async () => {
  const [admin, ada] = [await actAs("admin", "admin"), await newPerson()];
  expect(Date.now() - Date.parse((await profileOf(ada)).joinedAt)).toBeLessThan(60_000);
  await addPosts(admin, [{ author: ada.handle, publishedAt: minute(9) }]);
  await makeThread(admin, 0, { opener: ada.handle, publishedAt: minute(5) });
  await ada.post({ media: [{ id: (await upload(ada)).id }] });
  await runJobs();
  expect(await profileOf(ada)).toMatchObject({
    joinedAt: minute(5),
    counts: { posts: 2, threads: 1, media: 1 },
  });
});

test("only staff have a role in public, from the moment that it changes", async () => {
  const [admin, ada] = [await actAs("admin", "admin"), await newPerson()];
  await ada.send("PUT", "/users/admin/follow");
  const { id } = await makeThread(admin, 0, { opener: ada.handle });
  async function rolesShown() {
    const { thread } = await anonymous.get(`/threads/${id}`);
    const { post } = await anonymous.get(`/posts/${id}`);
    const [follower] = (await anonymous.get("/users/admin/followers")).items;
    const shown = [
      await profileOf(ada),
      thread.author,
      thread.lastPost.author,
      post.author,
      follower.value,
    ];
    return [...new Set(shown.map(({ role }) => role))];
  }
  expect(await rolesShown()).toEqual([undefined]);
  await admin.send("PUT", `/users/${ada.handle}/role`, { role: "moderator" });
  expect(await rolesShown()).toEqual(["moderator"]);
});
