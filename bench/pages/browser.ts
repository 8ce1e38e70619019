// What a page costs a browser whose cache is empty.
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser, Page, ViewportSize } from "@playwright/test";
import { percentile } from "../report";
import type { Subject } from "./server";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
const DEEP_PAGE = 1000;
/** On loopback a font would come before the first paint, and so could never shift anything. */
const FONT_DELAY_MS = 400;
const SETTLE_MS = 500;
const CPU_SLOWDOWN = 4;
const TIMED_LOADS = 9;

export interface Load {
  /** Of all the scripts that are fetched until the network is idle, gzipped. */
  scriptBytes: number;
  shift: number;
}

/** Opens the first page and a deep one, on a desktop and on a phone, and gives the worst figures. */
export async function measureLoad(browser: Browser, subject: Subject): Promise<Load> {
  const loads: Load[] = [];
  for (const viewport of [DESKTOP, PHONE]) {
    for (const url of [1, DEEP_PAGE].map(subject.urlOf))
      loads.push(await inNewTab(browser, subject, viewport, (tab) => load(tab, url)));
  }
  return {
    scriptBytes: Math.max(...loads.map((it) => it.scriptBytes)),
    shift: Math.max(...loads.map((it) => it.shift)),
  };
}

/** Gives the median milliseconds of each subject. They take turns, as the machine's speed varies. */
export async function measureScriptTimes(
  browser: Browser,
  subjects: Subject[],
): Promise<Map<Subject, number>> {
  const samples = subjects.map((subject) => ({ subject, times: [] as number[] }));
  for (let round = 0; round < TIMED_LOADS; round++) {
    for (const { subject, times } of samples) {
      const url = subject.urlOf(DEEP_PAGE);
      times.push(await inNewTab(browser, subject, DESKTOP, (tab) => timeScripts(tab, url)));
    }
  }
  return new Map(samples.map(({ subject, times }) => [subject, percentile(times, 0.5)]));
}

async function inNewTab<Result>(
  browser: Browser,
  { cookies, urlOf }: Subject,
  viewport: ViewportSize,
  work: (tab: Page) => Promise<Result>,
): Promise<Result> {
  // Not UTC, so that the page has to redraw its times.
  const context = await browser.newContext({ viewport, timezoneId: "Asia/Tokyo" });
  try {
    const url = new URL(urlOf(1)).origin;
    await context.addCookies(cookies.map((cookie) => ({ ...cookie, url })));
    const tab = await context.newPage();
    const errors: Error[] = [];
    tab.on("pageerror", (error) => errors.push(error));
    const result = await work(tab);
    // A page whose scripts have failed would seem cheap.
    if (errors[0]) throw new Error(`${tab.url()} threw an error.`, { cause: errors[0] });
    return result;
  } finally {
    await context.close();
  }
}

async function load(tab: Page, url: string): Promise<Load> {
  const scripts: Promise<Buffer>[] = [];
  tab.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  await tab.route(/\.(woff2?|[ot]tf)($|\?)/, async (route) => {
    await sleep(FONT_DELAY_MS);
    await route.continue();
  });
  await tab.goto(url, { waitUntil: "networkidle" });
  await sleep(SETTLE_MS);

  const shift = await tab.evaluate(async () => {
    await document.fonts.ready;
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: "layout-shift", buffered: true });
    const shifts = observer.takeRecords() as (PerformanceEntry & { value: number })[];
    return shifts.reduce((sum, { value }) => sum + value, 0);
  });
  const bodies = await Promise.all(scripts);
  return { scriptBytes: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0), shift };
}

async function timeScripts(tab: Page, url: string): Promise<number> {
  const devTools = await tab.context().newCDPSession(tab);
  // The thread's own clock stops while another process has the core.
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await tab.goto(url, { waitUntil: "networkidle" });
  // On a busy machine the network may fall idle while React is still hydrating.
  await tab.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  const { metrics } = await devTools.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN);
}
