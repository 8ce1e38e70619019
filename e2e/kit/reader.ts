import { isDeepStrictEqual } from "node:util";
import { expect } from "@playwright/test";

/**
 * Reads a list as a person does: only what comes onto the screen counts as seen. `label` picks one
 * list on a page that has several.
 */
export function createReader(page, label) {
  const rows = label
    ? `[role=feed][aria-label=${JSON.stringify(label)}] article`
    : "[role=feed] > article";
  const articles = page.locator(rows);
  const pager = page.getByRole("navigation", { name: "Pages" });

  // In one step, since a locator could find articles that are replaced before they are measured.
  const onScreen = () =>
    page.evaluate((rows) => {
      const all = [...document.querySelectorAll(rows)];
      const line = document.querySelector("header").getBoundingClientRect().bottom + 2;
      return all
        .map((article) => ({ article, box: article.getBoundingClientRect() }))
        .filter(({ box }) => box.bottom > line && box.top < innerHeight)
        .map(({ article, box }) => ({
          id: article.dataset.id,
          position: Number(article.ariaPosInSet),
          top: box.top,
        }));
    }, rows);

  /** Waits until scripts run the page and nothing is loading, for a few frames on end. */
  async function settle() {
    await page.waitForFunction(
      () => history.scrollRestoration === "manual" && document.querySelector("[role=feed]"),
    );
    await page.evaluate(async () => {
      for (let calm = 0; calm < 4;) {
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("[role=feed]").ariaBusy === "false" ? calm + 1 : 0;
      }
    });
  }

  async function scrollBy(pixels) {
    await page.evaluate((by) => scrollBy(0, by), pixels);
    await settle();
  }

  /** A longer step would pass over items, which would then count as lost. */
  const withinScreen = (step) =>
    Math.sign(step) * Math.min(Math.abs(step), page.viewportSize().height - 100);

  return {
    articles,
    pager,
    onScreen,
    settle,
    scrollBy,
    article: (id) => page.locator(`article[data-id="${id}"]`),
    loadedIds: () => articles.evaluateAll((all) => all.map((article) => article.dataset.id)),
    currentPage: pager.locator("[aria-current=page]"),

    async open(path) {
      await page.goto(path);
      await settle();
    },

    /**
     * Scrolls until `lastId` is on the screen, and gives the ids in the order in which they came onto
     * it. One that comes a second time is given a second time. `advance` stands in for the scrolling.
     */
    async scrollTo(
      lastId,
      { step = 600, meanwhile, advance = () => scrollBy(withinScreen(step)) } = {},
    ) {
      const seen = [];
      let previous = [];
      for (let turn = 0; !seen.includes(lastId); turn++) {
        if (turn > 0) await advance();
        const spots = await onScreen();
        if (isDeepStrictEqual(spots, previous))
          throw new Error(`Scrolling stopped before the item ${lastId}.`);
        const entered = idsEntering(spots, previous);
        seen.push(...(step > 0 ? entered : entered.reverse()));
        previous = spots;
        await meanwhile?.(turn);
      }
      return seen.slice(0, seen.indexOf(lastId) + 1);
    },

    /** Presses "N new posts", and gives the ids that it lists. */
    async takeArrivals(count) {
      await page.getByRole("button", { name: new RegExp(`^${count} new posts?$`) }).click();
      const panel = page.getByRole("region", { name: "Just arrived" });
      const listed = panel.locator("[data-arrival]");
      await expect(listed).toHaveCount(Math.min(count, 20));
      for (let shown = 20; shown < count; shown += 100) {
        await panel.getByRole("button", { name: "Show more" }).click();
        await expect(listed).toHaveCount(Math.min(shown + 100, count));
      }
      const ids = await listed.evaluateAll((all) => all.map((item) => item.dataset.arrival));
      await panel.getByRole("button", { name: "Close" }).click();
      return ids;
    },

    /** Waits for the page's next poll, and expects it to find nothing. */
    async expectNoArrivals() {
      const poll = await page.waitForRequest((request) =>
        /since=.*limit=1|limit=1.*since=/.test(request.url()),
      );
      expect((await (await poll.response()).json()).total).toBe(0);
      await expect(page.getByRole("button", { name: /\d new / })).toBeHidden();
    },

    async expectAt({ id, top }) {
      const drift = async () =>
        Math.abs(((await onScreen()).find((spot) => spot.id === id)?.top ?? Infinity) - top);
      await expect.poll(drift).toBeLessThanOrEqual(1);
    },
  };
}

/** A second copy of an item that is on the screen already has entered it too. */
function idsEntering(spots, previous) {
  const copiesIn = (some, id) => some.filter((spot) => spot.id === id).length;
  const isNew = ({ id }, at) => copiesIn(spots.slice(0, at), id) >= copiesIn(previous, id);
  return spots.filter(isNew).map(({ id }) => id);
}
