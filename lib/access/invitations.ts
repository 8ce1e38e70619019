import { isAdmin, isStaff, type WithRole } from "./roles";

/** Covers making an invitation and seeing its link. A group may open forums that a moderator may not read. */
export const canHandOut = (viewer: WithRole, { group }: { group: string | null }): boolean =>
  group === null ? isStaff(viewer) : isAdmin(viewer);
