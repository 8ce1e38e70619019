import { isDeepStrictEqual } from "node:util";
import { expect } from "@playwright/test";
import { playwrightTab } from "./tab";

const rowsOf = (label) =>
  label ? `[role=feed][aria-label=${JSON.stringify(label)}] article` : "[role=feed] > article";

/** A reader for a Playwright page, which also has locators. `label` picks one list on a page that has several. */
export function createReader(page, label) {
  const pager = page.getByRole("navigation", { name: "Pages" });
  return {
    ...readerIn(playwrightTab(page), label),
    articles: page.locator(rowsOf(label)),
    article: (id) => page.locator(`article[data-id="${id}"]`),
    pager,
    currentPage: pager.locator("[aria-current=page]"),
  };
}

/** Reads a list as a person does: only what comes onto the screen counts as seen. It works in every browser. */
export function readerIn(tab, label) {
  const rows = rowsOf(label);

  // In one step, since a locator could find articles that are replaced before they are measured.
  const onScreen = () =>
    tab.evaluate((rows) => {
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
    // React gives a key to each element that it has taken over.
    await tab.waitFor(
      () =>
        Object.keys(document.querySelector("[role=feed]") ?? {}).some((key) =>
          key.startsWith("__react"),
        ) &&
        history.scrollRestoration === "manual" &&
        document.documentElement.dataset.landing === undefined,
    );
    await tab.evaluate(async () => {
      for (let calm = 0; calm < 4;) {
        await new Promise(requestAnimationFrame);
        calm = document.querySelector("[role=feed]").ariaBusy === "false" ? calm + 1 : 0;
      }
    });
  }
  const settled =
    (act) =>
    async (...args) => {
      await act(...args);
      await settle();
    };
  const scrollBy = settled((pixels) => tab.evaluate((by) => void scrollBy(0, by), pixels));

  /** A longer step would pass over items, which would then count as lost. */
  async function scrollWithinScreen(step) {
    const height = await tab.evaluate(() => innerHeight);
    await scrollBy(Math.sign(step) * Math.min(Math.abs(step), height - 100));
  }

  const attributes = (selector, name) =>
    tab.evaluate(
      ([selector, name]) =>
        [...document.querySelectorAll(selector)].map((it) => it.getAttribute(name)),
      [selector, name],
    );
  const texts = (selector) =>
    tab.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent),
      selector,
    );

  /** Waits for a button or a link with that text or label, and clicks it. */
  async function press(name, within = "body") {
    const pattern = name instanceof RegExp ? name.source : `^${name.replace(/\W/g, "\\$&")}$`;
    await tab.waitFor(markControl, { pattern, within });
    await tab.click("[data-pressed]");
  }

  return {
    onScreen,
    settle,
    scrollBy,
    press,
    open: settled(tab.goto),
    back: settled(tab.back),
    reload: settled(tab.reload),
    resize: settled(tab.resize),
    loadedIds: () => attributes(rows, "data-id"),
    textOf: async (id) => (await texts(`${rows}[data-id="${id}"]`))[0],
    stateOf: async (id) => (await attributes(`${rows}[data-id="${id}"]`, "data-state"))[0],
    pageNumber: async () => Number((await texts("nav[aria-label=Pages] [aria-current=page]"))[0]),
    url: () => tab.evaluate(() => location.pathname + location.search),

    /** The first item whose top edge shows. It holds still even if the item above it is deleted. */
    async firstWhole() {
      const line = await tab.evaluate(() => document.querySelector("header").offsetHeight);
      const spots = await onScreen();
      return spots.find(({ top }) => top >= line - 2) ?? spots[0];
    },

    /** Presses a link to another list, or to another page of this one, and waits for it. */
    async follow(name) {
      await tab.evaluate(() => void (window.entryLeft = history.state.entry));
      await press(name);
      await tab.waitFor(() => !window.entryLeft || window.entryLeft !== history.state.entry);
      await settle();
    },

    /** Types a page number, a `#position` or a date into the scrubber. */
    async jumpTo(destination) {
      const box = "section input[enterkeyhint=go]";
      const isHidden = await tab.evaluate((box) => !document.querySelector(box).offsetParent, box);
      if (isHidden) await press("Position and view");
      await tab.enter(box, String(destination));
      // The box is emptied once it has been read, unless it is refused.
      await tab.waitFor(
        (box) => !document.querySelector(box).value || !document.querySelector(box).validity.valid,
        box,
      );
      await settle();
    },

    /**
     * Scrolls until `lastId` is on the screen, and gives the ids in the order in which they came onto
     * it. One that comes a second time is given a second time. `advance` stands in for the scrolling.
     */
    async scrollTo(
      lastId,
      { step = 600, meanwhile, advance = () => scrollWithinScreen(step) } = {},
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

    /** Presses "N new posts", or threads or other items, and gives the ids that it lists. */
    async takeArrivals(count) {
      await press(new RegExp(`(^|· )${count} new `));
      const panel = "section[aria-label='Just arrived']";
      const listed = () => attributes(`${panel} [data-arrival]`, "data-arrival");
      await expect.poll(listed).toHaveLength(Math.min(count, 20));
      for (let shown = 20; shown < count; shown += 100) {
        await press("Show more", panel);
        await expect.poll(listed).toHaveLength(Math.min(shown + 100, count));
      }
      const ids = await listed();
      await press("Close", panel);
      return ids;
    },

    /** Makes the page poll for arrivals, and expects it to find nothing. */
    async expectNoArrivals() {
      expect(await tab.evaluate(totalOfNextPoll)).toBe(0);
      await expect
        .poll(async () => (await texts("button")).filter((it) => /\d new /.test(it)))
        .toEqual([]);
    },

    async expectAt({ id, top }) {
      const drift = async () =>
        Math.abs(((await onScreen()).find((spot) => spot.id === id)?.top ?? Infinity) - top);
      await expect.poll(drift).toBeLessThanOrEqual(1);
    },
  };
}

function markControl({ pattern, within }) {
  document.querySelector("[data-pressed]")?.removeAttribute("data-pressed");
  const control = [...document.querySelectorAll(`${within} :is(a, button:enabled)`)].find(
    (it) => it.offsetWidth > 0 && new RegExp(pattern).test((it.ariaLabel ?? it.textContent).trim()),
  );
  control?.setAttribute("data-pressed", "");
  return control !== undefined;
}

/** The page polls at once when its tab comes back to the front, unless it has just done so. */
function totalOfNextPoll() {
  const send = window.fetch;
  const nudging = setInterval(() => dispatchEvent(new Event("visibilitychange")), 200);
  return new Promise((resolve) => {
    window.fetch = async (url, init) => {
      const answer = await send(url, init);
      if (!/since=.*limit=1\b|limit=1\b.*since=/.test(url)) return answer;
      window.fetch = send;
      clearInterval(nudging);
      resolve((await answer.clone().json()).total);
      return answer;
    };
  });
}

/** A second copy of an item that is on the screen already has entered it too. */
function idsEntering(spots, previous) {
  const copiesIn = (some, id) => some.filter((spot) => spot.id === id).length;
  const isNew = ({ id }, at) => copiesIn(spots.slice(0, at), id) >= copiesIn(previous, id);
  return spots.filter(isNew).map(({ id }) => id);
}
