import type { Viewer } from "./viewer";

export function isStaff({ role }: Pick<Viewer, "role">): boolean {
  return role === "moderator" || role === "admin";
}

export function canWrite(viewer: Viewer): boolean {
  return viewer.id !== null && viewer.status === "active";
}
