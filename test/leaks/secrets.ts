// A site with something for every audience, and a reader in every role. Each secret has words and ids of its own.
import { issueTokens } from "@/lib/accounts/api-tokens";
import { getAccount } from "@/lib/accounts/find-account";
import { changeStanding } from "@/lib/accounts/standing";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { anonymous, ORIGIN, router } from "@/test/api";
import { createClient, type Client } from "@/test/client";
import { addPosts, makeThread } from "@/test/content";
import { newPerson, type Person } from "@/test/home";
import { upload } from "@/test/media";
import { runJobs } from "@/test/site";

export const ROLES = [
  "visitor",
  "pending",
  "stranger",
  "follower",
  "patron",
  "former",
  "keeper",
  "moderator",
  "admin",
] as const;
export type Role = (typeof ROLES)[number];

export interface Secret {
  name: string;
  readers: Role[];
  /** It is in every text of the secret, and is also a tag. */
  word: string;
  /** The opening post or the profile post, then a reply if it is a thread, then a comment. */
  ids: Id[];
  /** The slug of the forum, if that is a secret too. */
  slug?: string;
  file: string;
  oldUrl: string;
}

export interface World {
  /** `keeper` is a moderator of the patrons' forum, and `former` has left their group. */
  readers: Record<Role, Client & { handle: string; token?: string }>;
  author: Person;
  secrets: Secret[];
  /** These can be read by more roles until `closeDoors` is called. */
  closing: Secret[];
  closeDoors(): Promise<void>;
  /** Writes one more of everything for a secret's audience. */
  addTo(secret: Secret): Promise<void>;
}

const STAFF: Role[] = ["moderator", "admin"];
const PATRONS: Role[] = ["patron", "keeper", ...STAFF];
const MEMBERS = ROLES.filter((role) => role !== "visitor" && role !== "pending");

async function newReaders(): Promise<World["readers"]> {
  const readers = { visitor: { ...anonymous, handle: "visitor" } } as World["readers"];
  for (const handle of ROLES.slice(1)) {
    const [token] = await issueTokens(
      [handle],
      handle === "admin" || handle === "moderator" ? handle : undefined,
    );
    readers[handle] = { ...createClient(ORIGIN, token, router), handle, token };
  }
  const { id } = await getAccount("pending");
  await transaction(() => changeStanding([id], { status: "pending" }));
  return readers;
}

export async function writeSecrets(): Promise<World> {
  const [readers, author, fan] = [await newReaders(), await newPerson(), await newPerson()];
  const { admin } = readers;
  await admin.send("POST", "/groups", { slug: "patrons" });
  await admin.send("POST", "/groups", { slug: "writers" });
  for (const handle of ["patron", "former"])
    await admin.send("PUT", `/groups/patrons/members/${handle}`);
  for (const { handle } of [author, fan])
    await admin.send("PUT", `/groups/writers/members/${handle}`);
  for (const who of [readers.follower, readers.former, fan])
    await who.send("PUT", `/users/${author.handle}/follow`);

  async function newForum(word: string, read: string, parent?: string): Promise<string> {
    const slug = `${word}-forum`;
    await admin.send("POST", "/forums", {
      slug,
      name: `${word} name`,
      description: word,
      parent,
      access: { read: [read, "writers"] },
    });
    return slug;
  }

  const textOf = (word: string): string =>
    `shared ${word} #shared #${word} ${ROLES.map((it) => `@${it}`).join(" ")}`;
  async function answer(word: string, root: Id, isThread: boolean): Promise<Id[]> {
    const reply = isThread ? [await author.post({ threadId: root, body: textOf(word) })] : [];
    const comment = await fan.post({ parentId: root, body: textOf(word) });
    for (const id of [root, ...reply]) await fan.send("PUT", `/posts/${id}/like`);
    return [...reply, comment];
  }

  async function newSecret(name: string, audience: Role[], forum?: string): Promise<Secret> {
    const [word, oldUrl] = [wordOf(name), `/old/${name}`];
    const where = forum
      ? { type: "thread", forum, title: `${word} title` }
      : { audience: "followers", place: { latitude: 1, longitude: 1 } };
    const [root = ""] = await addPosts(admin, [
      { ...where, author: author.handle, body: word, oldUrl, poll: { options: [word, "No"] } },
    ]);
    const image = await upload(author);
    await author.send("PATCH", `/posts/${root}`, { body: textOf(word), media: [{ id: image.id }] });
    const ids = [root, ...(await answer(word, root, forum !== undefined))];
    const slug = forum?.startsWith(word) ? forum : undefined;
    return { name, readers: audience, word, ids, slug, file: image.url, oldUrl };
  }

  const patrons = await newForum(wordOf("patrons"), "patrons");
  await admin.send("PUT", `/forums/${patrons}/moderators/keeper`);
  const secrets = [
    await newSecret("patrons", PATRONS, patrons),
    await newSecret("subforum", PATRONS, await newForum(wordOf("subforum"), "everyone", patrons)),
    await newSecret("staff", STAFF, await newForum(wordOf("staff"), "staff")),
    await newSecret("members", MEMBERS, await newForum(wordOf("members"), "members")),
    await newSecret("followers", ["follower"]),
  ];
  await makeThread(admin, 1, { forum: "open", opener: author.handle });
  const closed = await newSecret(
    "closed",
    PATRONS.filter((it) => it !== "keeper"),
    await newForum(wordOf("closed"), "everyone"),
  );
  const moved = await newSecret("moved", PATRONS, "open");
  await author.send("PUT", `/posts/${secrets[4]?.ids[0]}/pin`);
  await author.post({ body: "shared #shared" });
  for (const [root] of [closed.ids, moved.ids]) {
    await readers.follower.send("PUT", `/posts/${root}/repost`);
    for (const who of [readers.stranger, readers.former]) await keep(who, root);
  }
  await keep(readers.former, secrets[0]?.ids[0]);
  await runJobs();

  return {
    ...{ readers, author, secrets: [...secrets, closed, moved], closing: [closed, moved] },
    async closeDoors() {
      await admin.send("PATCH", `/forums/${closed.slug}`, {
        access: { read: ["patrons", "writers"] },
      });
      await admin.send("PATCH", `/threads/${moved.ids[0]}`, { forum: patrons });
      await admin.send("DELETE", "/groups/patrons/members/former");
      await author.send("DELETE", "/me/followers/former");
    },
    async addTo(secret) {
      const { name, word, ids } = secret;
      if (name === "followers")
        ids.push(await author.post({ body: textOf(word), audience: "followers" }));
      ids.push(...(await answer(word, ids[0] ?? "", name !== "followers")));
    },
  };
}

const wordOf = (name: string): string => `zq${name}zq`;

/** Gives the reader every tie to a thread that they can have. */
async function keep(who: Client, id: Id | undefined): Promise<void> {
  await who.send("PUT", `/posts/${id}/bookmark`);
  await who.send("PUT", `/threads/${id}/watch`);
  await who.post({ threadId: id, body: "Mine" });
}

/** What a text gives away of the secrets that a role may not know. `asked` was sent by the reader, and may come back. */
export function leaksIn(
  text: string,
  role: Role,
  secrets: Secret[],
  { asked = "", mayHaveIds = (_secret: Secret): boolean => false },
): string[] {
  return secrets
    .filter(({ readers }) => !readers.includes(role))
    .flatMap((secret) => {
      const signs = [secret.word, secret.file, ...(mayHaveIds(secret) ? [] : secret.ids)];
      return signs
        .filter((sign) => text.includes(sign) && !asked.includes(sign))
        .map((sign) => `${secret.name}: ${sign}`);
    });
}
