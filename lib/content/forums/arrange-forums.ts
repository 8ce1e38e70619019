// The order of forums, and what a subforum takes from its parent.
import { isClosedBy } from "@/lib/access/forums";
import { groupBy } from "@/lib/platform/collections";
import { makeKey, type Key } from "@/lib/platform/ids/key";
import { listedTimeOf, type Forum } from "./entries";

const byPlace = (a: Forum, b: Forum): number => (keyOfForum(a) < keyOfForum(b) ? -1 : 1);
const keyOfForum = (forum: Forum): Key => makeKey(listedTimeOf(forum), forum.id);

export const inListedOrder = <F extends Forum>(all: F[]): F[] => all.toSorted(byPlace);

/** Moves a forum to a position, from 1, among those that have the same parent. */
export function withPosition(ordered: Forum[], moved: Forum, position: number): Forum[] {
  const others = ordered.filter(({ id }) => id !== moved.id);
  const next = others.filter(({ parentId }) => parentId === moved.parentId)[position - 1];
  return others.toSpliced(next ? others.indexOf(next) : others.length, 0, moved);
}

/**
 * Puts the forums without a section first, each section where its first forum stands, and subforums after their
 * parent. The forums share out the times that they are listed by, so a site that is never rearranged lists them by their age.
 */
export function arrangeForums(ordered: Forum[]): Forum[] {
  const children = groupBy(ordered, ({ parentId }) => parentId);
  const tops = (children.get(null) ?? []).toSorted(
    (a, b) => Number(!b.section) - Number(!a.section),
  );
  const sections = groupBy(tops, ({ section }) => section);
  const arranged = [...sections.values()].flat().flatMap((top) => {
    const isClosed = isClosedBy(top.readGroups);
    const below = (children.get(top.id) ?? []).map((child) => ({
      ...child,
      section: top.section,
      isClosed: isClosed || isClosedBy(child.readGroups),
    }));
    return [{ ...top, isClosed }, ...below];
  });
  if (inListedOrder(arranged).every((forum, at) => forum === arranged[at])) return arranged;

  const times = arranged.map(listedTimeOf).sort((a, b) => a - b);
  let time = 0;
  return arranged.map((forum, at) => ({
    ...forum,
    listedAt: new Date((time = Math.max(times[at] ?? 0, time + 1))),
  }));
}
