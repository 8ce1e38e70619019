// The threads whose titles share their rarest words with a title that is being typed.
import { sql } from "drizzle-orm";
import { searchIndex } from "@/db/schema/search";
import type { Viewer } from "@/lib/accounts/viewer";
import { presentThreads } from "@/lib/content/forums/present-threads";
import type { ThreadView } from "@/lib/content/forums/view";
import { valueOf } from "@/lib/lists/page";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { array, rows } from "@/lib/platform/postgres/database";
import { inAnySpelling } from "./lexemes";
import { wordsOf } from "./words";

const MAX_WORDS = 20;
/** A word that is in more titles than this says nothing about any of them. */
const MAX_TITLES_PER_WORD = 1000;
/** Of the words that say something. Chinese has pairs of characters across words, which seldom recur. */
const LEAST_SHARE = 1 / 3;
/** More than are shown, because the viewer may not see some. */
const CANDIDATES = 30;
const SHOWN = 5;

export async function findSimilarThreads(viewer: Viewer, title: string): Promise<ThreadView[]> {
  const all = [...wordsOf(title)].filter(
    ({ isLone, lexeme }) => !isLone && !/^[a-z]{1,2}$/.test(lexeme),
  );
  const words = uniqueBy(all, ({ lexeme }) => lexeme).slice(0, MAX_WORDS);
  const queries = words.map((word) => inAnySpelling(word, false));
  const best = await rows<{ id: Id }>(sql`
    with telling as (
      select ids from unnest(${array(queries, "text")}) as word, lateral (
        select array(select post_id from ${searchIndex} where title @@ word::tsquery limit ${MAX_TITLES_PER_WORD + 1}) as ids
        offset 0) as titles
      where cardinality(ids) <= ${MAX_TITLES_PER_WORD})
    select id from telling, unnest(ids) as id group by id
    having count(*) >= (select greatest(least(count(*), 2), count(*) * ${LEAST_SHARE}::float8) from telling)
    order by sum(1 / sqrt(cardinality(ids))) desc, id desc limit ${CANDIDATES}`);
  const slots =
    best.length > 0
      ? await presentThreads(
          viewer,
          best.map(({ id }) => id),
        )
      : [];
  return slots.flatMap((slot) => valueOf(slot) ?? []).slice(0, SHOWN);
}
