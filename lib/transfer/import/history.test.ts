// What posts had gathered on their former sites.
import { expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { outbox, script, toot, tweet } from "@/test/archives";
import { fileWith, folderWith } from "@/test/inputs";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { importPath } from "./import-path";

setUpSite({ redis: false });

const valuesOf = async (path) => (await anonymous.get(path)).items.map((item) => item.value);

const ARCHIVES = {
  twitter: (likes, reposts) =>
    script("tweets", [tweet(1, { favorite_count: `${likes}`, retweet_count: `${reposts}` })]),
  mastodon: (likes, reposts) =>
    outbox([toot(1, { likes: { totalItems: likes }, shares: { totalItems: reposts } })]),
  weibo: (likes, reposts) =>
    `id,正文,日期,点赞数,转发数\n4466,你好,2020-01-31,"${likes.toLocaleString("en")}",${reposts}\n`,
};

test.for(Object.entries(ARCHIVES))(
  "an archive from %s adds its counts to a post that is here, once",
  async ([as, archive]) => {
    const load = (...counts) => importPath(fileWith(archive(...counts)), { as });
    expect(await load(0, 0)).toMatchObject({ posts: 1 });
    const [{ id }] = await valuesOf(`/users/${as}/posts`);
    await (await actAs("fan")).send("PUT", `/posts/${id}/like`);

    expect(await load(1200, 3)).toMatchObject({ posts: 0, updated: 1, likes: 1200 });
    expect(await load(1200, 3)).not.toHaveProperty("updated");
    await runJobs();
    expect(await valuesOf(`/users/${as}/posts`)).toMatchObject([
      { counts: { likes: 1201, reposts: 3 } },
    ]);
    expect(await findFaults()).toEqual([]);
  },
);

test("a member's own upload brings no counts for a post that is new enough to be ranked", async () => {
  const member = await actAs("keen");
  const likes = { totalItems: 500 };
  await member.send(
    "PUT",
    "/me/import",
    outbox([toot(7, { likes }), toot(8, { likes, published: new Date().toISOString() })]),
  );
  await runJobs();
  expect((await valuesOf("/users/keen/posts")).map(({ counts }) => counts.likes)).toEqual([0, 500]);
});

test("a Stack Exchange dump adds scores, accepted answers, bios and locations to what is here", async () => {
  await (await actAs("root", "admin")).send("POST", "/forums", { slug: "bikes", name: "Bikes" });
  const row = (id, fields) =>
    `<row Id="${id}" CreationDate="2020-01-0${id}T00:00:00.000" OwnerUserId="1" Body="x" ${fields} />`;
  const dump = (question, answer, about) =>
    folderWith({
      "Posts.xml": `<posts>${row(1, `PostTypeId="1" Title="Q" ${question}`)}${row(2, `PostTypeId="2" ParentId="1" Score="-2"`)}${row(3, `PostTypeId="2" ParentId="1" ${answer}`)}</posts>`,
      "Users.xml": `<users><row Id="1" DisplayName="Rider" ${about} /><row Id="2" DisplayName="Idle" ${about} /></users>`,
    });
  await importPath(dump("", "", ""), { forum: "bikes" });
  const about = `AboutMe="&lt;p&gt;${"word ".repeat(200)}&lt;/p&gt;" Location="Lyon"`;
  const full = dump(`Score="4" ViewCount="90" AcceptedAnswerId="3"`, `Score="7"`, about);
  expect(await importPath(full, { forum: "bikes" })).toMatchObject({
    accounts: 0,
    posts: 0,
    updated: 2,
    likes: 11,
  });
  await runJobs();

  const [thread] = await valuesOf("/forums/bikes/threads");
  const posts = await valuesOf(`/threads/${thread.id}/posts`);
  expect(posts.map(({ counts }) => [counts.likes, counts.views])).toEqual([
    [4, 90],
    [0, 0],
    [7, 0],
  ]);
  expect(thread.answerId).toBe(posts[2].id);
  expect((await anonymous.get("/users/Rider")).account.bio).toMatch(/^word .* word…\n\n📍 Lyon$/);
  expect(await findFaults()).toEqual([]);
});
