import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import type { ListRead } from "@/lib/lists/define-list";
import { processState } from "@/lib/platform/runtime";

/** Names where a page's keys came from, and how long the read took. */
export function serverTiming({ source, milliseconds }: ListRead<unknown>): string {
  return `list;desc="${source}";dur=${milliseconds.toFixed(2)}`;
}

/** The response that Next is rendering a page into. A page has no other way to set a header. */
export const pageResponse = processState(
  "page-response",
  () => new AsyncLocalStorage<ServerResponse>(),
);

export function reportPageTiming(read: ListRead<unknown>): void {
  const response = pageResponse().getStore();
  if (response && !response.headersSent) response.setHeader("server-timing", serverTiming(read));
}
