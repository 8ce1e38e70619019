// All that a page needs of its posts, in one query.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { posts, type StoredCard, type StoredMedia } from "@/db/schema/posts";
import { standpointColumns, type Standpoint } from "@/lib/access/audiences";
import type { Role } from "@/lib/accounts/account";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { memberTallyColumns, storedColumn, type Tally } from "@/lib/content/counters/read-counts";
import { pollColumn, type PollRow } from "@/lib/content/polls/poll";
import { isQuotedColumn } from "@/lib/content/quotes/quoted-by";
import { sizeColumn } from "@/lib/lists/peek";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { SHORT_MEDIA_BYTES } from "@/lib/platform/limits";
import { preparedSql, opaqueParam } from "@/lib/platform/postgres/prepared";
import { readTogether } from "@/lib/platform/process/read-together";
import { answeredColumn, type AnsweredRow } from "./answered";
import { commentsList } from "./entries";
import { htmlColumns, isLong } from "./html-cache";
import type { BarePostView } from "./view";

type Stored = typeof posts.$inferSelect;

export interface PostRow
  extends
    Tally,
    Standpoint,
    Pick<Stored, "id" | "authorId" | "status" | "version" | "threadId" | "parentId" | "repostOf">,
    Pick<
      Stored,
      "replyToUrl" | "latitude" | "longitude" | "editStatus" | "reason" | "staffReason"
    > {
  audience: BarePostView["audience"];
  handle: string;
  name: string;
  avatar: string | null;
  role: Role;
  /** In ISO 8601, as the API gives it. */
  publishedAt: string;
  editedAt: string | null;
  threadTitle: string | null;
  quoteId: Id | null;
  replyToId: Id | null;
  /** Null if the HTML is long. It is then found by `stamp`. */
  html: string | null;
  stamp: string | null;
  /** Null if the post has no media, or if `hasLongMedia`. */
  media: StoredMedia[] | null;
  hasLongMedia: boolean;
  poll: PollRow | null;
  card: StoredCard | null;
  /** The size of the post's HTML and its media's descriptions. Null if both are short. */
  longBytes: number | null;
  comments: number;
  isHidden?: boolean;
  /** Null unless it was asked for. */
  answered: AnsweredRow | null;
  isQuoted: boolean | null;
}

const isoTime = (time: SQL): SQL =>
  sql`to_char(${time} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

const mediaBytes = sql`octet_length(media::text)`;
const hasLongMedia = sql`${mediaBytes} > ${sql.raw(String(SHORT_MEDIA_BYTES))}`;

// Selects the posts of one `asked` row. The joins are lateral, so each row is found by its key, however small
// its table was when the plan was made.
const selectWith = (
  viewer: SQL | undefined,
  columns: SQL,
  isHidden: (author: SQL) => SQL,
): SQL => sql`
  select posts.id, author_id as "authorId", handle, name, avatar, role, status, version,
    ${isoTime(sql`published_at`)} as "publishedAt", ${isoTime(sql`edited_at`)} as "editedAt",
    thread_id as "threadId", (select title from ${threads} where id = thread_id) as "threadTitle",
    parent_id as "parentId", quote_of as "quoteId", repost_of as "repostOf",
    reply_to as "replyToId", reply_to_url as "replyToUrl", latitude, longitude,
    edit_status as "editStatus", reason, staff_reason as "staffReason", ${htmlColumns},
    case when not ${hasLongMedia} then nullif(media, '[]') end as media, ${hasLongMedia} as "hasLongMedia",
    case when ${isLong} or ${hasLongMedia} then octet_length(html) + ${mediaBytes} end as "longBytes",
    case when asked.with_answered and coalesce(parent_id, reply_to) is not null
      then ${answeredColumn(viewer, isHidden)} end as answered,
    ${pollColumn(viewer)} as poll, card, ${isQuotedColumn} as "isQuoted", ${standpointColumns(viewer)},
    case when followers_of is not null then 'followers' when closed_in is not null then 'forum' else 'public' end as audience,
    ${sizeColumn(sql`wanted.list`)}::int as comments, ${columns}
  from unnest(asked.post_ids::bigint[], asked.list_ids::uuid[]) as wanted (id, list),
    lateral (select *, xmin from ${posts} where id = wanted.id offset 0) as posts,
    lateral (select handle, name, avatar, role from ${accounts} where id = author_id offset 0) as author`;

interface Asked {
  viewer: Viewer;
  ids: Id[];
  withAnswered: boolean;
}

/** Eight pages. With more, the app would stand idle while Postgres works, and the other way round. */
const MAX_POSTS_PER_QUERY = 160;

/** Starting this query costs Postgres as much as 20 posts do, so concurrent readers share one. */
function prepareRead(name: string, select: SQL): (asked: Asked) => Promise<PostRow[]> {
  const run = preparedSql<PostRow & { askedBy: number }>(
    name,
    sql`select asked.number::int - 1 as "askedBy", found.*
      from unnest(${opaqueParam("viewers", "bigint[]")}, ${opaqueParam("roles", "text[]")},
          ${opaqueParam("withAnswered", "boolean[]")}, ${opaqueParam("ids", "text[]")}, ${opaqueParam("lists", "text[]")})
        with ordinality as asked (viewer_id, viewer_role, with_answered, post_ids, list_ids, number),
        lateral (${select} offset 0) as found`,
  );
  const limit = { maxSize: MAX_POSTS_PER_QUERY, sizeOf: ({ ids }: Asked) => ids.length };
  return readTogether(name, limit, async (all) => {
    const found = await run({
      viewers: all.map(({ viewer }) => viewer.id),
      roles: all.map(({ viewer }) => viewer.role),
      withAnswered: all.map(({ withAnswered }) => withAnswered),
      // Postgres has no array of arrays that differ in length, so each inner one goes as text.
      ids: all.map(({ ids }) => `{${ids.join()}}`),
      lists: all.map(({ ids }) => `{${ids.map((id) => commentsList(id).id).join()}}`),
    });
    const rowsOf = groupBy(found, ({ askedBy }) => askedBy);
    return all.map((_, at) => rowsOf.get(at) ?? []);
  });
}

const readForVisitor = prepareRead(
  "posts_for_visitor",
  selectWith(undefined, sql`${storedColumn(sql`posts.id`)} as stored`, () => sql`false`),
);

const [member, role] = [sql`asked.viewer_id`, sql`asked.viewer_role`];
const isHiddenFromMember = (author: SQL): SQL => isHiddenFrom(member, role, author);
const readForMember = prepareRead(
  "posts_for_member",
  selectWith(
    member,
    sql`${memberTallyColumns(sql`posts.id`, member)},
    ${isHiddenFromMember(sql`author_id`)} as "isHidden"`,
    isHiddenFromMember,
  ),
);

/** Gives the rows of the posts that exist, whether or not the viewer may see them. */
export function findPostRows(viewer: Viewer, ids: Id[], withAnswered: boolean): Promise<PostRow[]> {
  return (viewer.id === null ? readForVisitor : readForMember)({ viewer, ids, withAnswered });
}
