// What the search page's address asks for. Its form sends every field, also the empty ones.
import type { Query } from "@/app/_lib/request";
import type { Filters } from "@/components/discovery/search/search-form";
import { bareHandleOf } from "@/lib/accounts/account";
import { idsByHandle } from "@/lib/accounts/find-account";
import { searchSchema } from "@/lib/discovery/search/filters";

export function filtersOf({ forum, author, in: within, has, after, before }: Query): Filters {
  const all = {
    forum,
    author: author && bareHandleOf(author),
    in: within === "titles" && within,
    has: has === "media" && has,
    after,
    before,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

export async function findWrongField(
  q: string,
  { forum, author, after, before }: Filters,
  forums: Record<string, string>,
): Promise<"q" | "forum" | "author" | "dates" | undefined> {
  const { shape } = searchSchema;
  if (q !== "" && !shape.q.safeParse(q).success) return "q";
  if (forum && !Object.hasOwn(forums, forum)) return "forum";
  const isKnown = async (handle: string): Promise<boolean> =>
    shape.author.safeParse(handle).success && (await idsByHandle([handle.toLowerCase()])).size > 0;
  if (author && !(await isKnown(author))) return "author";
  return [after, before].every((date) => shape.after.safeParse(date).success) ? undefined : "dates";
}
