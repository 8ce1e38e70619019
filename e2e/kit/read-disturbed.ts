import { expect } from "@playwright/test";

/** The list is disturbed as soon as this many items have left the screen. */
const PASSED = 3;

/**
 * Scrolls through `ids` to `until`, and gives the ids that were seen. Early on, it calls `disturb` once
 * with three lists of ids, each in reading order: those that the reader has `passed`, those `onScreen`,
 * and those `ahead`, which the page has not loaded yet. The screen must then hold still.
 */
export async function readDisturbed(reader, ids, disturb, { until = ids.at(-1), step = 600 } = {}) {
  let isDisturbed = false;

  async function meanwhile() {
    if (isDisturbed) return;
    const spots = await reader.onScreen();
    const onScreen = ids.filter((id) => spots.some((spot) => spot.id === id));
    const first = ids.indexOf(onScreen[0]);
    if (first < PASSED) return;

    isDisturbed = true;
    const loaded = await reader.loadedIds();
    const ahead = ids.slice(first).filter((id) => !loaded.includes(id));
    expect(ahead, "The list must be too long to load at once").not.toEqual([]);
    const reading = await reader.firstWhole();
    await disturb({ passed: ids.slice(0, first), onScreen, ahead });
    await reader.expectAt(reading);
  }

  const seen = await reader.scrollTo(until, { step, meanwhile });
  expect(isDisturbed, "The list must be long enough to scroll").toBe(true);
  return seen;
}
