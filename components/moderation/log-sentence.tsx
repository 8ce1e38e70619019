// An entry of the audit log is the sentence `moderation.deeds.ACTION` in `locales/`. `{name}` inserts the detail of
// that name, and each tag of `TAGS` makes a link. A tag's own text is shown if the thing has no name any more.
import { useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";
import type { LogEntry } from "@/lib/moderation/read-log";

/** The actions after which a post's history says more than the post, which may not be shown. */
const ABOUT_TEXT = ["approve", "reject", "take_down", "reinstate", "staff_edit"];

interface Target {
  href?: string;
  name?: string;
}

type Entry = LogEntry & { forumNames: Map<string, string> };

const account = (it: Account | null): Target[] =>
  it && !it.handle.startsWith("~")
    ? [{ href: `/moderation/accounts/${it.handle}`, name: `@${it.handle}` }]
    : [];

const threads = ({ titles }: Entry, ids: string | null = ""): Target[] =>
  (ids ?? "").split(", ").map((id) => (titles[id] ? { href: `/t/${id}`, name: titles[id] } : {}));

const forum = ({ forumNames, action }: Entry, slug: string | undefined): Target[] =>
  slug
    ? [
        {
          href: action === "delete_forum" ? undefined : `/f/${slug}`,
          name: forumNames.get(slug) ?? slug,
        },
      ]
    : [];

/** `shows` is the detail that the link stands for. */
const TAGS: Record<string, { shows?: string; targets(entry: Entry): Target[] }> = {
  actor: { targets: (it) => account(it.actor) },
  account: { targets: (it) => account(it.account) },
  post: {
    shows: "posts",
    targets: ({ postId, action }) =>
      postId ? [{ href: `/p/${postId}${ABOUT_TEXT.includes(action) ? "/history" : ""}` }] : [],
  },
  thread: { targets: (it) => threads(it, it.threadId) },
  fromThread: { shows: "from", targets: (it) => threads(it, it.details.from) },
  toThread: { shows: "to", targets: (it) => threads(it, it.details.to) },
  forum: { shows: "forum", targets: (it) => forum(it, it.details.forum) },
  fromForum: { shows: "from", targets: (it) => forum(it, it.details.from) },
  toForum: { shows: "to", targets: (it) => forum(it, it.details.to) },
};

interface Sentence {
  text: ReactNode;
  /** The details that the sentence leaves out, such as a reason. */
  rest: [name: string, value: string][];
  /** The post's thread, if the sentence leaves it out. */
  place: ReactNode;
}

export function useSentence(
  value: LogEntry,
  { forums, hasLinks }: { forums: { slug: string; name: string }[]; hasLinks: boolean },
): Sentence {
  const t = useTranslations("moderation");
  const forumNames = new Map(forums.map(({ slug, name }) => [slug, name]));
  const { action, actor, details } = value;
  const key = `deeds.${action}` as const;
  // An empty detail is not stored.
  const names = [...new Set([...Object.keys(details), "from", "to"])];
  const count = Number(details.count ?? details.posts?.split(", ").length ?? 1);
  // The build compiles the locales. So the way to learn what a sentence uses is to fill it with marks.
  const source = t.markup(key, {
    ...Object.fromEntries(names.map((name) => [name, `{${name}}`])),
    ...Object.fromEntries(Object.keys(TAGS).map((tag) => [tag, () => `<${tag}>`])),
    count,
  });
  const inserted = names.filter((name) => source.includes(`{${name}}`));
  const tags = Object.entries(TAGS).filter(([tag]) => source.includes(`<${tag}>`));

  function show(targets: Target[], fallback: ReactNode): ReactNode {
    return (targets.length > 0 ? targets : [{}]).map(({ href, name }, at) => (
      <Fragment key={at}>
        {at > 0 && ", "}
        {href && hasLinks ? (
          <a href={href} className="font-medium text-accent hover:underline">
            <bdi>{name ?? fallback}</bdi>
          </a>
        ) : (
          <bdi>{name ?? fallback}</bdi>
        )}
      </Fragment>
    ));
  }

  function detail(name: string): string {
    const role = `roles.${details[name] as "member"}` as const;
    return action === "set_role" && t.has(role) ? t(role) : (details[name] ?? "—");
  }

  const entry = { ...value, forumNames };
  const nobody = t(actor ? "deletedAccount" : "classifier");
  const text = t.rich(key, {
    ...Object.fromEntries(names.map((name) => [name, detail(name)])),
    count,
    ...Object.fromEntries(
      tags.map(([tag, { targets }]) => [
        tag,
        (own: ReactNode) =>
          show(
            targets(entry),
            tag === "actor" ? nobody : tag === "account" ? t("deletedAccount") : own,
          ),
      ]),
    ),
  });

  const told = ["count", ...inserted, ...tags.map(([, { shows }]) => shows)];
  // Postgres sorts the details by the length of their names, which puts "to" before "from".
  const rest = Object.entries(details)
    .filter(([name]) => !told.includes(name))
    .sort(([a], [b]) => Number(b === "from") - Number(a === "from"));
  const isPlaced = /<(thread|toThread)>/.test(source) || !value.titles[value.threadId ?? ""];
  return { text, rest, place: !isPlaced && show(threads(entry, value.threadId), null) };
}
