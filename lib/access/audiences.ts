// Who may read and write in a forum, and who is in a post's audience. These rules exist only as SQL: they need
// groups and follows, and they must be exact in every process at once.
//
// `account` is SQL for an account's id, which is null for a visitor. If it is a column, qualify it with its table.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { follows } from "@/db/schema/follows";
import { forumModerators, forums, threads } from "@/db/schema/forums";
import { groupMembers } from "@/db/schema/groups";
import { reviews } from "@/db/schema/moderation";
import { settings } from "@/db/schema/platform";
import { posts } from "@/db/schema/posts";

/** What an account may do in one forum. */
export type ForumRights = Record<"mayRead" | "mayReply" | "mayStart" | "mayModerate", boolean>;

/** Where a viewer stands to one post. */
export interface Standpoint {
  /** The viewer may read the post's forum, or follows the account that it is for. */
  isInAudience: boolean;
  /** The viewer is one of the own moderators of the post's forum, and the post is neither theirs nor by staff. */
  isForumModerator: boolean;
}

/** For a row of `accounts` named `holder`. Staff who lack a second factor that the site requires do not count. */
const isInStaff = sql`(holder.role <> 'member' and (
  (select value -> 'staffNeedSecondFactor' from ${settings} where settings.name = 'sign-in-rules') is distinct from 'true'
  or (select two_factor_enabled from ${authUsers} where auth_users.id = holder.user_id)))`;

/** An account that waits to be approved, or is suspended, is in no group but `everyone`. */
const groupsOf = (account: SQL): SQL => sql`array(
  select 'everyone'::text union all
  select joined.slug from ${accounts} as holder, lateral (
    select 'members'::text union all select 'staff' where ${isInStaff}
    union all select group_slug from ${groupMembers} where group_members.account_id = holder.id
  ) as joined (slug)
  where holder.id = ${account} and holder.status = 'active')`;

/** The moderators of a forum also moderate its subforums. */
const moderates = (account: SQL): SQL => sql`(select true from ${forumModerators} as appointed
  where appointed.account_id = ${account} and appointed.forum_id in (ruled.id, ruled.parent_id) limit 1) is not null`;

/**
 * Selects each forum's `id` and `is_closed`, with the account's `ForumRights`. Staff and the forum's moderators
 * may do everything. Anyone else must be able to read the forum, and its parent, to do anything in it.
 *
 * `role` is the viewer's. With it, the API token of staff who lack a required second factor still moderates
 * the forums that they may read.
 */
export function selectForumRights(account: SQL, role?: SQL): SQL {
  const reads = sql`ruled.read_groups && own.groups and coalesce(
    (select above.read_groups && own.groups from ${forums} as above where above.id = ruled.parent_id), true)`;
  const byRole = role ? sql`${role} in ('moderator', 'admin') and ${reads}` : sql`false`;
  const mayModerate = sql`('staff' = any(own.groups) or 'members' = any(own.groups) and ${moderates(account)} or ${byRole})`;
  const mayWrite = (groups: SQL): SQL =>
    sql`('members' = any(own.groups) and ${groups} && own.groups and ${reads} or ${mayModerate})`;
  return sql`
    select ruled.id, ruled.is_closed, (${reads} or ${mayModerate}) as "mayRead",
      ${mayWrite(sql`ruled.reply_groups`)} as "mayReply", ${mayWrite(sql`ruled.start_groups`)} as "mayStart",
      ${mayModerate} as "mayModerate"
    from ${forums} as ruled, (select ${groupsOf(account)} as groups offset 0) as own`;
}

/** An array of the forums that the account may not read. Without `account`, it is for a visitor. */
export function unreadableForumsSql(account?: SQL): SQL {
  if (!account) return sql`array(select id from ${forums} where is_closed)`;
  return sql`array(select id from (${selectForumRights(account)}) as rights where is_closed and not "mayRead")`;
}

/** The forum that a post is in, or null. A comment is where its root is. */
function forumOfPostSql(post = "posts"): SQL {
  const own = sql.raw(post);
  return sql`(select home.forum_id from ${threads} as home where home.id = coalesce(${own}.thread_id,
    (select root.thread_id from ${posts} as root where root.id = ${own}.ancestors[1])))`;
}

/** A post's forum is looked up only if the array has any. */
const isInAnyOf = (ids: SQL, post: string): SQL =>
  sql`(select true from unnest(${ids}) as among (id) where among.id = ${forumOfPostSql(post)} limit 1) is not null`;

/** Staff see a post for followers only once it has been reported or held for review. */
export function isInAudienceSql(account: SQL | undefined, post = "posts"): SQL {
  const own = sql.raw(post);
  const isFollowed = account
    ? sql`(${own}.followers_of = ${account}
        or (select true from ${follows} as tie where (tie.follower_id, tie.followee_id) = (${account}, ${own}.followers_of))
        or (select true from ${accounts} as holder, ${reviews} as held
          where holder.id = ${account} and ${isInStaff} and held.post_id = ${own}.id limit 1)) is true`
    : sql`false`;
  return sql`((${own}.followers_of is null or ${isFollowed})
    and not ${isInAnyOf(unreadableForumsSql(account), post)})`;
}

export function isForumModeratorSql(account: SQL, post = "posts"): SQL {
  const moderated = sql`array(
    select ruled.id from ${forumModerators} as appointed, ${forums} as ruled
    where appointed.account_id = ${account} and appointed.forum_id in (ruled.id, ruled.parent_id))`;
  const author = sql.raw(`${post}.author_id`);
  return sql`(${isInAnyOf(moderated, post)} and ${author} <> ${account}
    and (select writer.role = 'member' from ${accounts} as writer where writer.id = ${author}))`;
}

/** Selects a `Standpoint` for a row of `posts`. */
export function standpointColumns(account?: SQL): SQL {
  return sql`${isInAudienceSql(account)} as "isInAudience",
    ${account ? isForumModeratorSql(account) : sql`false`} as "isForumModerator"`;
}

/** Whether any of these ids is that of a post whose audience the account is not in. Other ids are passed over. */
export function isOutsideAudienceSql(account: SQL, ...ids: SQL[]): SQL {
  return sql`((select true from ${posts} as about where about.id in (${sql.join(ids, sql`, `)})
    and not ${isInAudienceSql(account, "about")} limit 1) is not null)`;
}
