import { addPosts, makeThread, times, uniqueName } from "@/test/content";
import { expect, test } from "./fixtures";
import { holdRequests } from "./kit/hold-requests";
import { goLive } from "./kit/live";

const HAY = times(60, (n) => `Paragraph ${n} of hay.`).join("\n\n");

test("a result opens with its matches marked, and they outlast a comment and an edit", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 2);
  const other = await admin.post({ threadId: thread.id, body: "Only one needle" });
  const id = await admin.post({ threadId: thread.id, body: `${HAY}\n\nTwo needles 在图书馆里` });
  await reader.open(`/search?thread=${thread.id}&q=needle+图书馆`);
  await goLive(page, () => page.getByRole("link", { name: "Two needles" }).click());
  const marks = reader.article(id).locator("mark");
  await expect(marks).toHaveText(["needles", "图书馆"]);
  await expect(marks.first()).toBeInViewport();
  await expect(reader.article(other)).toContainText("needle");
  await expect(reader.article(other).locator("mark")).toHaveCount(0);

  await admin.post({ parentId: id, body: "A remark" });
  await expect(reader.article(id)).toContainText("A remark");
  await expect(marks).toHaveText(["needles", "图书馆"]);

  await admin.send("PATCH", `/posts/${id}`, { body: "A single Needle" });
  await expect(marks).toHaveText(["Needle"]);
  await admin.remove(id);
  await expect(reader.article(id)).not.toContainText("Needle");
});

test("the server marks a reply, a profile post and a comment, and only for the link with the query", async ({
  request,
  admin,
}) => {
  const thread = await makeThread(admin, 0);
  const body = "A needle <script>alert(1)</script>";
  const ids = await addPosts(admin, [
    { author: "writer", thread: thread.ref, body },
    { author: uniqueName("writer"), body },
  ]);
  const read = async (path) => (await request.get(path)).text();
  for (const id of [...ids, await admin.post({ parentId: thread.id, body })]) {
    // Each is read three times, because a page is cached once it has been asked for twice.
    const paths = times(3, () => [`/p/${id}?q=needle+script`, `/p/${id}`, `/p/${id}?q=...`]).flat();
    for (const path of paths) {
      expect(await read(path)).toContain(
        path.includes("needle")
          ? "<p>A <mark>needle</mark> &lt;<mark>script</mark>&gt;"
          : "<p>A needle &lt;script&gt;",
      );
    }
  }
});

test("a post that its page has no room for is shown whole when a search leads to it", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 0);
  const post = (body) => ({ author: "writer", thread: thread.ref, body });
  const long = "Some hay. ".repeat(3000);
  const [id] = await addPosts(admin, [post(`${long}A needle`), ...times(18, () => post(long))]);
  // The API has more room than the page, so the list's first refresh would bring the whole text anyway.
  await holdRequests(page, /\/api\/v1\/threads\/\d+\/posts\?.*page=/);
  await reader.open(`/p/${id}`);
  await expect(reader.article(id).getByRole("button", { name: "Read all" })).toBeVisible();
  await reader.open(`/p/${id}?q=needle`);
  await expect(reader.article(id).locator("mark")).toHaveText("needle");
});

test("a match behind a content warning stays hidden until the reader opens it", async ({
  page,
  admin,
  reader,
}) => {
  const id = await admin.post({ body: `${HAY}\n\n::: warning The ending\nThe butler did it\n:::` });
  await reader.open(`/p/${id}?q=butler`);
  const post = page.getByRole("region", { name: "Conversation" });
  const mark = post.locator("mark");
  await expect(mark).toHaveText("butler");
  await expect(mark).toBeHidden();
  await expect(post.getByText("The ending")).toBeInViewport();
  await post.getByText("The ending").click();
  await expect(mark).toBeVisible();
});
