// Writes a list's entries in the browser's history. Each entry has a key, under which its place is kept.
import { recall, remember } from "../../platform/api/storage";
import type { Place } from "../decide/land";

/** Browsers keep about this many entries for a tab. */
const MAX_PLACES = 50;

type Places = Record<string, Place>;

const newKey = (): string => `at-${Math.random().toString(36).slice(2)}`;
const state = (): { entry?: string } => (history.state as { entry?: string } | null) ?? {};

/** The key of the current entry. An entry that has none is given one. */
export function currentEntry(): string {
  // The browser would restore a pixel offset, which is wrong when the page now holds other items.
  history.scrollRestoration = "manual";
  const { entry = newKey() } = state();
  if (entry !== state().entry) history.replaceState({ ...state(), entry }, "");
  return entry;
}

export function replaceUrl(href: string): void {
  history.replaceState(state(), "", href);
}

/** Adds an entry, and returns its key. */
export function pushUrl(href: string): string {
  const entry = newKey();
  history.pushState({ ...state(), entry }, "", href);
  return entry;
}

const navigation = (): PerformanceNavigationTiming | undefined =>
  (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0];

/** How this document was reached. Opening the current address again keeps the entry, but is a new visit. */
export function navigationType(): NavigationTimingType {
  return navigation()?.type ?? "navigate";
}

/** Whether the address has another query than the one that this document was loaded for. */
export function hasLeftLoadedUrl(): boolean {
  return new URL(navigation()?.name ?? location.href).search !== location.search;
}

export function recallPlace(entry: string): Place | undefined {
  return recall<Places>("sessionStorage", "places")?.[entry];
}

export function rememberPlace(entry: string, place: Place): void {
  const others = Object.entries(recall<Places>("sessionStorage", "places") ?? {});
  const latest = others.filter(([key]) => key !== entry).slice(1 - MAX_PLACES);
  remember("sessionStorage", "places", Object.fromEntries([...latest, [entry, place]]));
}
