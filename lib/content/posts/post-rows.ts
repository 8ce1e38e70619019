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
import type { Id } from "@/lib/platform/ids/id";
import { SHORT_MEDIA_BYTES } from "@/lib/platform/limits";
import { preparedSql, opaqueParam } from "@/lib/platform/postgres/prepared";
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
  /** In milliseconds. */
  publishedAt: number;
  editedAt: number | null;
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

const milliseconds = (time: SQL): SQL => sql`round(date_part('epoch', ${time}) * 1000)`;

const mediaBytes = sql`octet_length(media::text)`;
const hasLongMedia = sql`${mediaBytes} > ${sql.raw(String(SHORT_MEDIA_BYTES))}`;

// The joins are lateral, so each row is found by its key, however small its table was when the plan was made.
const selectWith = (
  viewer: SQL | undefined,
  columns: SQL,
  isHidden: (author: SQL) => SQL,
): SQL => sql`
  select posts.id, author_id as "authorId", handle, name, avatar, role, status, version,
    ${milliseconds(sql`published_at`)} as "publishedAt", ${milliseconds(sql`edited_at`)} as "editedAt",
    thread_id as "threadId", (select title from ${threads} where id = thread_id) as "threadTitle",
    parent_id as "parentId", quote_of as "quoteId", repost_of as "repostOf",
    reply_to as "replyToId", reply_to_url as "replyToUrl", latitude, longitude,
    edit_status as "editStatus", reason, staff_reason as "staffReason", ${htmlColumns},
    case when not ${hasLongMedia} then nullif(media, '[]') end as media, ${hasLongMedia} as "hasLongMedia",
    case when ${isLong} or ${hasLongMedia} then octet_length(html) + ${mediaBytes} end as "longBytes",
    case when ${sql.placeholder("withAnswered")}::boolean and coalesce(parent_id, reply_to) is not null
      then ${answeredColumn(viewer, isHidden)} end as answered,
    ${pollColumn(viewer)} as poll, card, ${isQuotedColumn} as "isQuoted", ${standpointColumns(viewer)},
    case when followers_of is not null then 'followers' when closed_in is not null then 'forum' else 'public' end as audience,
    ${sizeColumn(sql`wanted.list`)}::int as comments, ${columns}
  from unnest(${opaqueParam("ids", "bigint[]")}, ${opaqueParam("lists", "uuid[]")})
      as wanted (id, list),
    lateral (select *, xmin from ${posts} where id = wanted.id offset 0) as posts,
    lateral (select handle, name, avatar, role from ${accounts} where id = author_id offset 0) as author`;

const selectForVisitor = preparedSql<PostRow>(
  "posts_for_visitor",
  selectWith(undefined, sql`${storedColumn(sql`posts.id`)} as stored`, () => sql`false`),
);

const [member, role] = [sql`${sql.placeholder("id")}`, sql`${sql.placeholder("role")}`];
const isHiddenFromMember = (author: SQL): SQL => isHiddenFrom(member, role, author);
const selectForMember = preparedSql<PostRow>(
  "posts_for_member",
  selectWith(
    member,
    sql`${memberTallyColumns(sql`posts.id`, member)},
    ${isHiddenFromMember(sql`author_id`)} as "isHidden"`,
    isHiddenFromMember,
  ),
);

/** Gives the rows of the posts that exist, whether or not the viewer may see them. */
export async function findPostRows(
  viewer: Viewer,
  ids: Id[],
  withAnswered: boolean,
): Promise<PostRow[]> {
  const lists = ids.map((id) => commentsList(id).id);
  if (viewer.id !== null)
    return selectForMember({ ids, lists, withAnswered, id: viewer.id, role: viewer.role });
  return selectForVisitor({ ids, lists, withAnswered });
}
