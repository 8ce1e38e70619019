// Tells the site which posts have been on the screen, a few at a time.
import type { Id } from "@/lib/platform/ids/id";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { api } from "../../platform/api/client";
import { recall, remember } from "../../platform/api/storage";

const SEND_AFTER_MS = 3000;

const reported = new Set<Id>();
const unsent: Id[] = [];
let observer: IntersectionObserver | undefined;

/** A ref for an element whose `data-viewed` is a post's id. */
export function countAsViewed(element: HTMLElement | null): (() => void) | undefined {
  if (!element) return undefined;
  observer ??= new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries) {
      if (isIntersecting) note(target.getAttribute("data-viewed") ?? "");
    }
  });
  addEventListener("pagehide", send);
  observer.observe(element);
  return () => observer?.unobserve(element);
}

function note(id: Id): void {
  if (reported.has(id)) return;
  reported.add(id);
  if (unsent.push(id) === 1) setTimeout(send, SEND_AFTER_MS);
}

function send(): void {
  while (unsent.length > 0) {
    const body = { ids: unsent.splice(0, MAX_PAGE_SIZE), visitor: visitorName() };
    // Ignore a failure: the reader need not know that a view was not counted.
    api("POST", "/views", { body, keepalive: true }).catch(() => undefined);
  }
}

function visitorName(): string {
  const name = recall<string>("localStorage", "visitor") ?? Math.random().toString(36).slice(2);
  remember("localStorage", "visitor", name);
  return name;
}
