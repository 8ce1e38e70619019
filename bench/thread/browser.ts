import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "@/test/programs";
import type { Target } from "../report";

const MAX_KILOBYTES = 190;
const MAX_SHIFT = 0.02;
const VIEWPORTS = [
  { width: 1280, height: 800 },
  { width: 360, height: 740 },
];

/** Opens a thread's first page and its page 1000 with an empty cache, and reports the worst. */
export async function measureBrowser(threadUrl: string): Promise<Target[]> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const loads: Load[] = [];
  try {
    for (const viewport of VIEWPORTS) {
      for (const url of [threadUrl, `${threadUrl}?page=1000`]) {
        // Not UTC, so that the page has to redraw its times.
        loads.push(await load(await browser.newPage({ viewport, timezoneId: "Asia/Tokyo" }), url));
      }
    }
  } finally {
    await browser.close();
  }

  const kilobytes = Math.max(...loads.map(({ bytes }) => bytes)) / 1000;
  const shift = Math.max(...loads.map((it) => it.shift));
  return [
    {
      name: "A thread page's JavaScript, gzipped",
      wanted: `at most ${MAX_KILOBYTES} kB`,
      measured: `${kilobytes.toFixed(0)} kB`,
      isMet: kilobytes <= MAX_KILOBYTES,
    },
    {
      name: "Its layout shift",
      wanted: `under ${MAX_SHIFT}`,
      measured: shift.toFixed(4),
      isMet: shift < MAX_SHIFT,
    },
  ];
}

interface Load {
  bytes: number;
  shift: number;
}

async function load(page: Page, url: string): Promise<Load> {
  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  const hasCalendar = page.waitForResponse(/calendar=/);
  await page.goto(url, { waitUntil: "networkidle" });
  await hasCalendar;

  const shift = await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: "layout-shift", buffered: true });
    const shifts = observer.takeRecords() as (PerformanceEntry & { value: number })[];
    return shifts.reduce((sum, { value }) => sum + value, 0);
  });
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  await page.close();
  return { bytes, shift };
}
