import { unescape } from "node:querystring";
import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { skipsReview } from "@/lib/access/writing";
import { followersList } from "@/lib/accounts/relations/entries";
import type { Member } from "@/lib/accounts/viewer";
import { textOf } from "@/lib/content/markdown/excerpt";
import type { Content } from "@/lib/content/posts/versions";
import { findWords } from "@/lib/content/words/find-words";
import { sizesOf } from "@/lib/lists/peek";
import { rows } from "@/lib/platform/postgres/database";
import type { Cause, Findings } from "./review";
import { rules, type Rules } from "./rules";

interface Submission extends Pick<Content, "body" | "html"> {
  media: { alt?: string; name?: string }[];
  title?: string;
  poll?: { options: string[] };
  /** A moderator has turned the post down before, so no rule can let it through. */
  wasTurnedDown?: boolean;
}

const MAX_EVIDENCE = 20;

/** Why a post or an edit must be reviewed before it is shown, if it must. */
export async function screen(
  author: Member,
  submission: Submission,
): Promise<Findings | undefined> {
  if (skipsReview(author)) return undefined;
  const current = await rules.read();
  const words =
    current.words.length > 0 ? await findWords(current.words, wordingOf(submission)) : [];
  const checks: [Cause, boolean][] = [
    ["words", words.length > 0],
    ["new_account", await isNew(author, current)],
    ["large_audience", await hasAudience(author, current)],
    ["resubmitted", submission.wasTurnedDown === true],
    ["unclassified", current.classifier !== null],
  ];
  const causes = checks.flatMap(([cause, applies]) => (applies ? [cause] : []));
  return causes.length > 0 ? { causes, evidence: words.slice(0, MAX_EVIDENCE) } : undefined;
}

/** As it was typed, as it reads and where it leads, since markup and escapes can each split a word. */
function wordingOf({ title = "", body, html, media, poll }: Submission): string[] {
  // An address that is cited a thousand times is read once.
  const links = new Set(
    [...html.matchAll(/ (?:href|title)="([^"]*)"/g)].map(([, text = ""]) => text),
  );
  return [
    title,
    body,
    textOf(html),
    unescape([...links].join("\n")),
    ...media.flatMap(({ alt = "", name = "" }) => [alt, name]),
    ...(poll?.options ?? []),
  ];
}

async function isNew({ id }: Member, { firstPosts, newHours }: Rules): Promise<boolean> {
  if (firstPosts === 0 && newHours === 0) return false;
  const [account] = await rows<{ posts: number; hours: number }>(sql`
    select extract(epoch from now() - created_at)::float8 / 3600 as hours, (
      select count(*)::int from (
        select from ${posts} where author_id = ${id} and ${isPublishedSql()} and repost_of is null
        limit ${firstPosts}) as own) as posts
    from ${accounts} where id = ${id}`);
  return !account || account.posts < firstPosts || (newHours > 0 && account.hours < newHours);
}

async function hasAudience({ id }: Member, { followers }: Rules): Promise<boolean> {
  return followers > 0 && ((await sizesOf([followersList(id)]))[0] ?? 0) >= followers;
}
