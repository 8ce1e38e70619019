// A forum's users become accounts of their own, whoever has their names here.
import { and, eq, or } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { BUILT_IN_GROUPS } from "@/lib/accounts/groups/read-groups";
import { foldedHandle } from "@/lib/accounts/find-account";
import { chunks } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import { MAX_HANDLE_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { db, isAnyOf, ROWS_PER_INSERT } from "@/lib/platform/postgres/database";
import { isRealEmail } from "@/lib/sign-in/addresses";
import { originOfUser, SOURCE } from "@/lib/transfer/records/discourse-urls";
import { parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { parseAt } from "@/lib/transfer/records/refuse-at";
import { authorFrom, cut, type Author } from "../names";
import { profileFrom } from "../profile";
import { slugOfGroup } from "./categories";
import { readSaved } from "./saved-files";
import { profileSchema, type Group, type Member, type Person } from "./shapes";

export interface Account extends Author {
  member: Member;
  hasAvatar: boolean;
  formerOrigin?: string;
}

export interface People {
  all: Account[];
  accountOf(person: Person): Account;
  /** For a mention. */
  handleOf(username: string): string | undefined;
}

export const originOf = ({ username, id }: Person): string => originOfUser(username, id);

/** Settles everybody's handle before any post is read, so that a mention can name the right account. */
export async function chooseHandles(members: Member[], refs: Map<string, string>): Promise<People> {
  const all = members.map((member): Account => {
    const { id, username, name } = member;
    const author = authorFrom(originOf(member), name?.trim() || username, `user${id}`, username);
    return { ...author, member, hasAvatar: false };
  });
  const [taken, known] = [
    new Set<string>(),
    new Map<string | null, { handle: string; avatar: string | null }>(),
  ];
  for (const some of chunks(all, ROWS_PER_INSERT)) {
    const handles = some.flatMap(choicesOf).map((it) => it.toLowerCase());
    const origins = some.map(({ stranger }) => stranger.origin);
    const here = await db()
      .select({ handle: accounts.handle, origin: accounts.origin, avatar: accounts.avatar })
      .from(accounts)
      .where(or(isAnyOf(foldedHandle, handles, "text"), isAnyOf(accounts.origin, origins, "text")));
    for (const account of here) {
      taken.add(account.handle.toLowerCase());
      known.set(account.origin, account);
    }
    await findRenamed(
      some.filter(({ stranger }) => !known.has(stranger.origin)),
      refs,
    );
  }

  // "ada_l" keeps their name before "ada.l" is given it.
  const isExact = ({ handle, member }: Account): number => Number(handle === member.username);
  for (const account of all.toSorted((a, b) => isExact(b) - isExact(a))) {
    const here = known.get(account.stranger.origin);
    account.handle =
      here?.handle ??
      choicesOf(account).find((it) => !taken.has(it.toLowerCase())) ??
      account.handle;
    account.hasAvatar = Boolean(here?.avatar);
    taken.add(account.handle.toLowerCase());
  }
  const byOrigin = new Map(all.map((it) => [originOf(it.member), it]));
  const byName = new Map(all.map((it) => [it.member.username.toLowerCase(), it.handle]));
  return {
    all,
    accountOf: (person) => found(byOrigin.get(originOf(person)), "account"),
    handleOf: (username) => byName.get(username.toLowerCase()),
  };
}

/** A user was renamed if one of their posts is here under their id and another name. */
async function findRenamed(unknown: Account[], refs: Map<string, string>): Promise<void> {
  const byRef = new Map(unknown.map((it) => [refs.get(it.stranger.origin) ?? "", it]));
  const written = await db()
    .select({ ref: posts.ref, origin: accounts.origin })
    .from(posts)
    .innerJoin(accounts, eq(accounts.id, posts.authorId))
    .where(and(isAnyOf(posts.ref, [...byRef.keys()], "text"), eq(posts.source, SOURCE)));
  for (const { ref, origin } of written) {
    const account = byRef.get(ref ?? "");
    if (account && origin?.endsWith(`:${account.member.id}`)) account.formerOrigin = origin;
  }
}

function choicesOf({ handle, member }: Account): string[] {
  const suffix = `_${Math.abs(member.id)}`;
  return [handle, handle.slice(0, MAX_HANDLE_CHARACTERS - suffix.length) + suffix];
}

interface Extras {
  profilePath: string | undefined;
  avatarPath: string | undefined;
  toMarkdown(html: string, at: string): string;
}

export async function accountRecord(
  { handle, stranger, member, hasAvatar, formerOrigin }: Account,
  { profilePath, avatarPath, toMarkdown }: Extras,
): Promise<SiteRecord> {
  const at = `user ${member.username}`;
  const saved = profilePath
    ? parseAt(at, profileSchema, await readSaved(profilePath)).user
    : undefined;
  // A profile that was saved under another name is outdated.
  const user = saved?.username === member.username ? saved : undefined;
  const isHidden = user?.user_option?.hide_profile ?? user?.user_option?.hide_profile_and_presence;
  const isSuspended = Date.parse(member.suspended_till ?? "") > Date.now();
  const paths = avatarPath && !hasAvatar ? { avatar: avatarPath } : undefined;
  const fields = {
    name: stranger.name,
    ...(user && !isHidden && profileFrom({ ...user, bio: toMarkdown(user.bio_cooked ?? "", at) })),
    avatar: paths && "avatar",
    createdAt: member.created_at ?? user?.created_at,
    // Whoever has the address can claim the account, so it must be one that its owner has confirmed.
    email: member.active !== false && isRealEmail(member.email ?? "") ? member.email : undefined,
    ...(isSuspended && {
      status: "suspended",
      suspendedUntil: isForever(member) ? undefined : member.suspended_till,
    }),
  };
  return {
    ...parseRecord({ type: "account", handle, ...fields }, at),
    strangers: { handle: stranger },
    paths,
    mirror: { formerOrigin, isComplete: typeof member.email === "string" },
  };
}

/** Discourse writes "for ever" as a thousand years. */
const isForever = ({ suspended_till: end }: Member): boolean =>
  new Date(end ?? 0).getUTCFullYear() > new Date().getUTCFullYear() + 50;

export function groupRecords(
  groups: Group[],
  people: People,
): Record<"groups" | "memberships", SiteRecord[]> {
  const own = groups
    .map((group) => ({
      ...group,
      slug: slugOfGroup(group.name, group.id),
      at: `group ${group.name}`,
    }))
    .filter(({ slug }) => !BUILT_IN_GROUPS.includes(slug));
  return {
    groups: own.map(({ slug, name, full_name: full, at }) =>
      parseRecord(
        { type: "group", slug, name: cut(full?.trim() || name, MAX_NAME_CHARACTERS) },
        at,
      ),
    ),
    memberships: own.flatMap(({ slug, members, at }) =>
      members.map((person) => {
        const { handle, stranger } = people.accountOf(person);
        return {
          ...parseRecord({ type: "membership", account: handle, group: slug }, at),
          strangers: { account: stranger },
        };
      }),
    ),
  };
}
