import type { Page } from "@/lib/lists/page";
import type { Order, Orders } from "@/lib/lists/query";
import type { Id } from "@/lib/platform/ids/id";
import { api, withParams, type Params } from "../platform/api/client";

/** A list's API route and page path, and the settings that it is being read with. */
export interface ListAddress {
  endpoint: string;
  path: string;
  /** The endpoint with only the parameters that choose the list (such as the author), and not page size or mode. */
  route: string;
  /** The query parameters that every link and request repeats: a filter, and any setting that is not a default. */
  settings: Record<string, string | undefined>;
  order: Order;
  orders: Orders;
  limit: number;
}

/** What the server hands to the list component. */
export interface ListStart<Value> {
  address: ListAddress;
  page: Page<Value>;
  /** The item that the link pointed to. */
  target?: Id;
  /** If `target` has left the list, the item that now has its position. */
  standIn?: Id;
  /** What the link asked for: nothing special, a page or date, an item to continue reading from, or one to look at. */
  arrival: "plain" | "page" | "resume" | "permalink";
  /** The name of the link's parameter that was invalid, if any. */
  badField?: string;
}

/** React takes several times as long to send a page as objects, and to read it back, as it does for one string. */
export type PackedStart<Value> = Omit<ListStart<Value>, "page"> & { page: string & { of?: Value } };

export function pack<Value>(start: ListStart<Value>): PackedStart<Value> {
  return { ...start, page: JSON.stringify(start.page) };
}

export function unpack<Value>(start: PackedStart<Value>): ListStart<Value> {
  return { ...start, page: JSON.parse(start.page) as Page<Value> };
}

export function isEndless({ settings }: ListAddress): boolean {
  return settings.mode !== "paged";
}

export function hrefOf({ path, settings }: ListAddress, params: Params): string {
  return withParams(path, { ...settings, ...params });
}

export function hrefToPage(address: ListAddress, page: number): string {
  return hrefOf(address, { page: page > 1 ? page : undefined });
}

export function fetchPage<Value>(
  { endpoint, settings }: ListAddress,
  params: Params,
  signal?: AbortSignal,
): Promise<Page<Value>> {
  return api("GET", endpoint, { params: { ...settings, ...params }, signal });
}

/** Like `fetchPage`, but skips caches and replicas, which may not have the latest change to an item yet. */
export function refetchPage<Value>(
  { endpoint, settings }: ListAddress,
  params: Params,
): Promise<Page<Value>> {
  return api("GET", endpoint, { params: { ...settings, ...params }, cache: "no-cache" });
}
