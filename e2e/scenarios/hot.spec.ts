import { expect, expectExactlyOnce, test } from "../fixtures";

test("a hot list is read once through while likes reorder it", async ({
  page,
  admin,
  reader,
  writer,
}) => {
  const { url, path, ids } = await writer.profile(70);
  const ranking = () => admin.walk(path, { order: "hot", limit: 200 });
  await expect.poll(ranking).toEqual(ids);
  await reader.open(`${url}?order=hot`);

  // One that is still to be read rises to the top, and pushes all that were read down.
  const risers = [ids[69], ids[45], ids[60]];
  async function meanwhile(turn) {
    if (turn >= risers.length) return;
    await writer.like(risers[turn], turn + 1);
    await expect.poll(async () => (await ranking())[0]).toBe(risers[turn]);
  }
  expectExactlyOnce(await reader.scrollTo(ids.at(-1), { meanwhile }), ids);

  const refresh = page.getByRole("button", { name: "Ranking has changed, refresh" });
  await refresh.click();
  await expect(reader.articles.first()).toHaveAttribute("data-id", risers.at(-1));
  expectExactlyOnce(await reader.scrollTo(ids[30]), (await ranking()).slice(0, 34));
  await expect(refresh).toBeHidden();
});
