// Audits one list of a Dogear in each of its orders. A pin must give the same pages whatever is written later.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { findFaults, findFaultsAtPin, type NamedWalk } from "../faults";
import { byField, byPage, type Paging } from "../paging";
import type { Audit } from "../verdict";
import { walk, type WalkOptions } from "../walk";
import type { Client } from "./client";
import { FIRST_ITEMS, plant, type Disturber } from "./disturbances";
import type { Fixture } from "./fixture";
import type { Workspace } from "./workspace";

const PAGE_SIZE = 2;
const MAX_PAGES = 100;
/** A shared list may be of any length, so only the pages around the audit's items are read. */
const SHARED_PAGES = 6;
/** Jobs keep some lists up to date, and promise to within five seconds. */
const PATIENCE_MS = 20_000;
const POLL_MS = 150;

interface Target {
  reader: Client;
  path: string;
  order: string;
  isShared: boolean;
  /** Set if only a removal shows in the list, because it is computed once and then kept. */
  isKept: boolean;
}
type Params = Record<string, string | number>;

export async function* auditList(
  space: Workspace,
  fixture: Fixture,
  orders: string[],
): AsyncGenerator<Audit> {
  const open = await fixture.open(space);
  const { path, reader = space.admin, madeFrom } = open;
  const disturber = await plant(open, space.now);
  const list = {
    reader,
    path,
    isShared: fixture.isShared ?? false,
    isKept: madeFrom !== undefined,
  };

  for (const order of orders) {
    const target = { ...list, order };
    await waitFor({ ...target, path: madeFrom ?? path }, (page) => isUpToDate(page, disturber));
    const details = [fixture.variant, `order=${order}`].filter(Boolean).join(", ");
    yield { list: `${fixture.route} (${details})`, ...(await auditOrder(target, disturber)) };
  }
}

function isUpToDate({ items }: Page<unknown>, disturber: Disturber): boolean {
  const isListed = (id: Id): boolean => items.some((item) => item.id === id);
  return (
    items.length >= FIRST_ITEMS &&
    disturber.ids().every(isListed) &&
    !disturber.removed.some(isListed)
  );
}

async function auditOrder(target: Target, disturber: Disturber): Promise<Audit> {
  const { reader, isShared } = target;
  const { pin, pages } = await reader.call<Page<unknown>>(
    "GET",
    pathOf(target, { limit: PAGE_SIZE }),
  );
  const isFeed = pages === null;
  const start: Params =
    isShared && !isFeed ? { page: await startPage(target, pages, disturber.ids()) } : {};

  async function read(
    name: string,
    paging: Paging,
    between?: WalkOptions["between"],
  ): Promise<NamedWalk> {
    const url = reader.urlOf(pathOf(target, { limit: PAGE_SIZE, pin, ...start }));
    const api = { url, headers: reader.headers, items: "items", id: "id", paging };
    const stopAfter = isShared ? SHARED_PAGES : undefined;
    return { name, ...(await walk(api, { maxPages: MAX_PAGES, stopAfter, between })) };
  }

  const truth = { ids: isShared ? [] : disturber.ids(), isOrdered: false };
  const before = await read("before", byCursor());

  const changes = target.isKept ? [disturber.leave] : disturber.changesFor(target.order);
  let disturbances = 0;
  const during = await read("during", byCursor(), async (page) => {
    const change = changes[page - 1];
    if (change && (await takesEffect(target, change))) disturbances++;
  });
  const later = isFeed ? [during] : [during, await read("after, by page number", byPage("page"))];

  // A feed leaves out what has gone. Any other list keeps its slot.
  const mayLeave: Id[] = isFeed ? disturber.removed : [];
  const faults = [
    ...findFaults([before], truth),
    ...later.flatMap((it) => findFaultsAtPin(it, before.pages.flat(), mayLeave)),
  ];
  const doubt = during.pages.length < 2 ? "onePage" : disturbances === 0 ? "unchanged" : undefined;
  return { walks: [before, ...later], faults, disturbances, doubt };
}

/** The page of a shared list at which the audit's own items begin. */
async function startPage(target: Target, pages: number, own: Id[]): Promise<number> {
  const latest = Math.max(pages - SHARED_PAGES + 1, 1);
  if (target.order === "oldest") return latest;
  const index = (await readAfresh(target)).items.findIndex(({ id }) => own.includes(id));
  return Math.min(Math.floor(Math.max(index, 0) / PAGE_SIZE) + 1, latest);
}

/** The cursor alone must carry the reader's place, so the page number and the pin are not sent with it. */
function byCursor(): Paging {
  const paging = byField("next", "cursor");
  return {
    next(answer, count) {
      const url = paging.next(answer, count);
      for (const name of ["page", "pin"]) url?.searchParams.delete(name);
      return url;
    },
  };
}

/** Makes a change, and waits until a new reader would see it. Only then does the next page test anything. */
async function takesEffect(target: Target, change: () => Promise<void>): Promise<boolean> {
  const outline = ({ items }: Page<unknown>): string =>
    items.map(({ id, state }) => id + state).join();
  const before = outline(await readAfresh(target));
  await change();
  return waitFor(target, (page) => outline(page) !== before);
}

/** Gives whether the list got there in time. */
async function waitFor(
  target: Target,
  isReady: (page: Page<unknown>) => boolean,
): Promise<boolean> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(POLL_MS)) {
    if (isReady(await readAfresh(target))) return true;
  }
  return false;
}

/** Reads without a pin, from the end that has the audit's items. */
function readAfresh(target: Target): Promise<Page<unknown>> {
  const order = target.order === "oldest" ? "newest" : target.order;
  return target.reader.call("GET", pathOf(target, { limit: MAX_PAGE_SIZE, order }));
}

function pathOf({ path, order }: Target, params: Params): string {
  const query = Object.entries({ order, ...params }).map(([name, value]) => [name, String(value)]);
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;
}
