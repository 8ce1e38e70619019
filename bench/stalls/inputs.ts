// The costliest things that are known to fit the limits.
import sharp, { type Sharp } from "sharp";
import { MAX_COMMENT_DEPTH, MAX_LISTED_WORDS, MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import type { OwnImport } from "@/lib/transfer/import/uploads";
import { outbox, toot } from "@/test/archives";
import { toLines, type Client } from "@/test/client";
import { addPosts, times } from "@/test/content";
import { chineseText, COSTLY_TEXTS, distinctWords, repeated } from "@/test/costly-texts";
import { upload } from "@/test/media";

export interface Site {
  origin: string;
  admin: Client;
  member: Client;
  jobsDone(): Promise<void>;
}

/** Sets up what it needs, and gives the part that is measured. */
type Input = (site: Site) => Promise<() => Promise<unknown>> | (() => Promise<unknown>);

const AT_ONCE = 4;
const MB = 1_000_000;
const WIDE = COSTLY_TEXTS["a wide table"];

const atOnce = (send: () => Promise<unknown>): Promise<unknown> =>
  Promise.all(times(AT_ONCE, send));

async function each<Item>(items: Item[], send: (item: Item) => Promise<unknown>): Promise<void> {
  for (const item of items) await send(item);
}

async function readPage({ origin }: Site, path: string): Promise<void> {
  const answer = await fetch(origin + path, { headers: { "cache-control": "no-cache" } });
  await answer.arrayBuffer();
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
}

async function importAsMember({ member, jobsDone }: Site, archive: string): Promise<void> {
  await member.send("PUT", "/me/import", archive);
  await jobsDone();
  const { state, problem } = (await member.get<{ import: OwnImport }>("/me/import")).import;
  if (state !== "done") throw new Error(`The import failed: ${problem}`);
}

/** Gives the ref of its deepest comment. */
async function addChain({ admin }: Site, depth: number): Promise<string> {
  const refOf = (floor: number): string => `chain${depth}_${floor}`;
  for (let from = 0; from <= depth; from += 50) {
    const floors = times(Math.min(50, depth + 1 - from), (at) => from + at);
    await addPosts(
      admin,
      floors.map((floor) => ({
        author: "digger",
        ref: refOf(floor),
        parent: floor > 0 ? refOf(floor - 1) : undefined,
      })),
    );
  }
  return refOf(depth);
}

export const INPUTS: Record<string, Input> = {
  "Eight costly texts of 32,000 characters, previewed and posted":
    ({ member }) =>
    () =>
      each(Object.values(COSTLY_TEXTS), async (body) => {
        await atOnce(() => member.send("POST", "/preview", { body }));
        await member.post({ body });
      }),

  "The same cut to 1,000 characters, which no helper takes":
    ({ member }) =>
    () =>
      each(
        [
          repeated(["=\n!["], 1000),
          repeated(["@[", "://a.com#", "*"], 1000),
          ...Object.values(COSTLY_TEXTS),
        ],
        (body) => atOnce(() => member.send("POST", "/preview", { body: body.slice(0, 1000) })),
      ),

  "Long posts against a list of 2,000 words": async ({ admin, member }) => {
    const words = times(MAX_LISTED_WORDS, (at) => `${"一".repeat(at % 90)}${at}`);
    await admin.send("PATCH", "/rules", { words });
    return async () => {
      await each(["ﷺ", "一"], (it) =>
        atOnce(() => member.post({ body: it.repeat(MAX_POST_CHARACTERS) })),
      );
      await admin.send("PATCH", "/rules", { words: [] });
    };
  },

  "The history of a long post that was rewritten": async ({ member }) => {
    const id = await member.post({ body: chineseText(MAX_POST_CHARACTERS, 1) });
    await member.send("PATCH", `/posts/${id}`, { body: chineseText(MAX_POST_CHARACTERS, 2) });
    return () => atOnce(() => member.get(`/posts/${id}/history`));
  },

  "200 quotes of a post with 500 kB of HTML, in one answer": async (site) => {
    const quoteId = await site.member.post({ body: WIDE });
    await each(
      times(200, () => ({ quoteId })),
      site.member.post,
    );
    return () => atOnce(() => readPage(site, "/api/v1/users/ada/posts?limit=200"));
  },

  "200 long posts with five long comments each, in one answer": async (site) => {
    for (let at = 0; at < 200; at++) {
      const [ref, body] = [`long${at}`, repeated([`长${at} "text" `])];
      await addPosts(site.admin, [
        { author: "wordy", ref, body },
        ...times(5, () => ({ author: "wordy", parent: ref, body })),
      ]);
    }
    return () => atOnce(() => readPage(site, "/api/v1/users/wordy/posts?limit=200"));
  },

  "20 of those as a page of HTML, and as a feed": async (site) => {
    const read = (): Promise<void> =>
      each(["/u/wordy", "/u/wordy/feed.atom"], (path) => readPage(site, path));
    // A process loads and compiles the code of a page when it is first asked for.
    await each(times(3, String), read);
    return read;
  },

  "25 posts of 30,000 Chinese characters, and searches while they are indexed":
    (site) => async () => {
      await addPosts(
        site.admin,
        times(25, (at) => ({ author: "hua", body: `${chineseText(30_000, at)} 结尾` })),
      );
      await Promise.all(times(15, () => readPage(site, "/api/v1/search?q=结尾")));
      await site.jobsDone();
      await atOnce(() => readPage(site, "/api/v1/search?q=结尾&limit=200"));
    },

  "Posts of 1 MB in an uploaded archive, then searched and read": (site) => async () => {
    const bodies = [
      distinctWords(MB / 2.2),
      repeated(['"'], MB),
      repeated(["@[", "://a.com#", "*"], MB),
    ];
    await importAsMember(
      site,
      toLines(bodies.map((body) => ({ type: "post", author: "ada", body: `needle ${body}` }))),
    );
    const { items } = await site.member.get("/search", { q: "needle" });
    if (items.length !== bodies.length) throw new Error("A long post was not found.");
    await each(["/u/ada", ...items.map(({ id }) => `/api/v1/posts/${id}`)], (path) =>
      readPage(site, path),
    );
  },

  "An uploaded archive of costly HTML": (site) => () => {
    const contents = [
      repeated(["<p>a</p>"], MB),
      repeated(["<b>"], MB),
      `<ol>${repeated(["<li>a"], MB / 2)}</ol>`,
    ];
    return importAsMember(
      site,
      outbox([toot(9), ...contents.map((content, at) => toot(at + 1, { content }))]),
    );
  },

  "Images of 64 megapixels: interlaced PNG, progressive JPEG and WebP": async ({ member }) => {
    const image = (): Sharp =>
      sharp({ create: { width: 8000, height: 8000, channels: 4, background: "#357a" } });
    const encoders = [
      image().toColourspace("rgb16").png({ progressive: true }),
      image().jpeg({ progressive: true }),
      image().webp({ effort: 0 }),
    ];
    const files = await Promise.all(encoders.map((it) => it.toBuffer()));
    return () => Promise.all(files.map((file) => upload(member, file)));
  },

  "Deleting an account with 300 comments at depth 200": async (site) => {
    const parent = await addChain(site, 199);
    for (let at = 0; at < 6; at++)
      await addPosts(
        site.admin,
        times(50, () => ({ author: "leaver", parent })),
      );
    return () => site.admin.send("DELETE", "/users/leaver");
  },

  "Comments at depth 1,024, written at once and read as floors": async (site) => {
    const parent = await addChain(site, MAX_COMMENT_DEPTH - 2);
    const [parentId] = await addPosts(site.admin, [{ author: "digger", parent }]);
    return async () => {
      await Promise.all(times(20, () => site.member.post({ parentId })));
      await readPage(site, `/api/v1/posts/${parentId}/comments?view=nested`);
    };
  },
};
