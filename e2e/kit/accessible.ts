import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** The page as it is now has no serious fault of accessibility, and does not scroll sideways. */
export async function expectAccessible(page, what = page.url()) {
  // No page has a frame, so axe need not open another page to merge results in.
  const axe = new AxeBuilder({ page }).setLegacyMode();
  expectNoneSerious(await axe.options({ resultTypes: ["violations"] }).analyze(), what);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width, what).toBeLessThanOrEqual(page.viewportSize().width);
}

/** The rules that depend on colour, for a page that `expectAccessible` has put axe into. */
export async function expectLegible(page, what) {
  const options = {
    resultTypes: ["violations"],
    runOnly: ["color-contrast", "link-in-text-block"],
  };
  const violations = await page.evaluate(
    async (options) => (await window.axe.run(options)).violations,
    options,
  );
  expectNoneSerious({ violations }, what);
}

function expectNoneSerious({ violations }, what) {
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    what,
  ).toEqual([]);
}
