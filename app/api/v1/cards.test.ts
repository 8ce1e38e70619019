// Link cards, against two servers of the test's own. The site trusts only the first.
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { answerMedia } from "@/lib/http/media";
import { CARD_SECONDS } from "@/lib/platform/limits";
import { runtime } from "@/lib/platform/process/runtime";
import { actAs, anonymous } from "@/test/api";
import { makeThread } from "@/test/content";
import { newPerson } from "@/test/home";
import { picture, SCRIPTED_SVG } from "@/test/media";
import { serve } from "@/test/servers";
import { runJobs, setUpSite } from "@/test/site";

let [routes, asked, intrusions] = [{}, [], 0];
const web = await serve((request, response) => {
  asked.push(request.url);
  (routes[request.url] ?? (() => response.writeHead(404).end()))(response);
});
const inner = await serve(
  (_request, response) => ++intrusions && page("<title>Inner</title>")(response),
);
afterAll(() => Promise.all([web.stop(), inner.stop()]));
setUpSite({ redis: false, settings: () => ({ DOGEAR_LINK_CARD_ORIGINS: web.url }) });

const file = (type, content) => (response) =>
  response.writeHead(200, { "content-type": type }).end(content);
const page = (html) => file("text/html", html);
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const withImage = (url) => page(`<title>Tea</title><meta property="og:image" content="${url}">`);

let admin, ada;
beforeAll(async () => ([admin, ada] = [await actAs("root", "admin"), await newPerson()]));
beforeEach(async () => {
  [routes, asked] = [{ "/": page("<title>Tea</title>") }, []];
  await admin.send("PATCH", "/site", { linkCards: true });
});

const cardOf = async (id, who = ada) => (await who.get(`/posts/${id}`)).post.card;
async function post(body, fields) {
  const id = await ada.post({ body, ...fields });
  await runJobs();
  await runJobs();
  return id;
}
const cardFor = async (body) => cardOf(await post(body));
const statusOf = async (url) => (await answerMedia(new Request(`http://site${url}`))).status;

test("a card has the page's own words and a copy of its image, which follows the post", async () => {
  routes = {
    "/a?b=1&c": redirect("/x/page"),
    "/x/page": page(`<title>Plain</title><meta property="og:title" content="Tea &amp; <cake>\n">
      <meta name="description" content="${"长".repeat(300)}"><meta property="og:image" content="i.png">`),
    "/x/i.png": file("image/png", await picture(400, 200).png().toBuffer()),
  };
  const url = `${web.url}/a?b=1&c`;
  const id = await post(`> ${web.url}/quoted\n\n[Named](${web.url}/named), and ${url}`);
  const card = await cardOf(id, anonymous);
  expect(card).toEqual({
    url,
    host: new URL(url).host,
    title: "Tea & <cake>",
    description: `${"长".repeat(199)}…`,
    imageUrl: expect.stringMatching(/^\/media\/\w+\.webp$/),
  });
  expect([asked, await statusOf(card.imageUrl)]).toEqual([Object.keys(routes), 200]);

  const edit = async (body) => (await ada.send("PATCH", `/posts/${id}`, { body })).post;
  expect(await edit(url)).toMatchObject({ card, version: 2 });
  await ada.remove(id);
  expect(await statusOf(card.imageUrl)).toBe(404);
  await ada.send("POST", `/posts/${id}/restore`);
  expect([(await edit("No link")).card, await statusOf(card.imageUrl)]).toEqual([undefined, 404]);

  const { imageUrl } = await cardOf(await post(url, { audience: "followers" }));
  expect(await statusOf(imageUrl)).toBe(404);
});

test("nothing is fetched or shown while cards are off, nor fetched for a draft or an import", async () => {
  const earlier = await post(web.url);
  await post(web.url, { draft: true });
  await admin.ingest([{ type: "post", author: "old", body: web.url }]);
  await runJobs();
  await admin.send("PATCH", "/site", { linkCards: false });
  expect([await cardFor(web.url), await cardOf(earlier), asked]).toEqual([
    undefined,
    undefined,
    ["/"],
  ]);
});

test("a page is read in the encoding that it names", async () => {
  const gbk = Buffer.from("<title>\xb2\xe8</title>", "latin1");
  routes = {
    "/header": file("text/html; charset=GBK", gbk),
    "/meta": page(Buffer.concat([Buffer.from("<meta charset=gbk>"), gbk])),
  };
  for (const path of Object.keys(routes)) expect((await cardFor(web.url + path)).title).toBe("茶");
});

test("a private address is never called: not by its name, after a redirect, or for an image", async () => {
  const named = inner.url.replace("127.0.0.1", "localhost");
  for (const url of [inner.url, named]) {
    routes = { "/away": redirect(url), "/image": withImage(url) };
    expect([await cardFor(`<${url}>`), await cardFor(`${web.url}/away`)]).toEqual([
      undefined,
      undefined,
    ]);
    expect(await cardFor(`${web.url}/image`)).toMatchObject({ title: "Tea", imageUrl: null });
  }
  expect([intrusions, asked.length]).toEqual([0, 4]);
});

test("a fetch ends at its limits on redirects, size and time", async () => {
  const endless = (type, start) => (response) => {
    const more = () =>
      void response.write(" ".repeat(1 << 16), (error) => error ?? setImmediate(more));
    response.writeHead(200, { "content-type": type }).write(start, more);
  };
  routes = {
    "/loop": redirect("/loop"),
    "/file": redirect("file:///none"),
    "/zip": file("application/zip", "<title>Tea</title>"),
    "/endless": endless("text/html", "<title>Tea</title>"),
    "/huge": withImage("/huge.png"),
    "/huge.png": endless("image/png", await picture().png().toBuffer()),
    "/drawn": withImage("/drawn.png"),
    "/drawn.png": file("image/png", SCRIPTED_SVG),
  };
  for (const path of ["/loop", "/file", "/zip", "/missing"])
    expect(await cardFor(web.url + path), path).toBeUndefined();
  expect(asked.filter((path) => path === "/loop")).toHaveLength(6);
  for (const path of ["/endless", "/huge", "/drawn"])
    expect(await cardFor(web.url + path), path).toMatchObject({ title: "Tea", imageUrl: null });

  // The deadline comes as soon as the page has started to arrive.
  const deadline = new AbortController();
  const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(deadline.signal);
  onTestFinished(() => timeout.mockRestore());
  routes = {
    "/slow": (response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .write("<title>Tea</title>", () => deadline.abort()),
  };
  expect(await cardFor(`${web.url}/slow`)).toBeUndefined();
  expect(timeout).toHaveBeenCalledWith(CARD_SECONDS * 1000);
});

test("a link to this site is a card for those who may see what it leads to", async () => {
  const thread = await makeThread(admin, 0);
  const reply = await admin.post({ threadId: thread.id, body: "The *reply*" });
  const paths = [
    `/t/${thread.id}?around=${reply}`,
    `/p/${reply}`,
    `/f/${thread.forum}`,
    "/u/ROOT",
    "/about",
    "/p/x",
  ];
  const ids = [];
  for (const path of paths) ids.push(await post(runtime().config.url + path));
  const titlesFor = async (who) =>
    Promise.all(ids.map(async (id) => (await cardOf(id, who))?.title));
  const all = [
    `About ${thread.ref}`,
    `About ${thread.ref}`,
    thread.forum,
    "root",
    undefined,
    undefined,
  ];
  expect([await titlesFor(anonymous), (await cardOf(ids[0])).description]).toEqual([
    all,
    "The reply",
  ]);

  await admin.send("PATCH", `/forums/${thread.forum}`, { access: { read: ["staff"] } });
  expect([await titlesFor(admin), await titlesFor(ada)]).toEqual([
    all,
    all.map((it) => (it === "root" ? it : undefined)),
  ]);
});
