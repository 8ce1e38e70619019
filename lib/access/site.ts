import type { Viewer } from "@/lib/accounts/viewer";

/** A members-only site is closed to visitors, and to accounts that wait to be approved or are suspended. */
export function canEnter(viewer: Viewer, site: { access: "public" | "members" }): boolean {
  return site.access === "public" || (viewer.id !== null && viewer.status === "active");
}
