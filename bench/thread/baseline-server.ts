// The baselines on Dogear's own stack: a thread's route paged by OFFSET, and a reply as one INSERT.
import { createServer } from "node:http";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { threadList } from "@/lib/content/posts/entries";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { createRouter } from "@/lib/http/router";
import { sizesOf } from "@/lib/lists/peek";
import { readConfig } from "@/lib/platform/config/config";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { rows } from "@/lib/platform/postgres/database";
import { answerWith } from "@/server/http/node-adapter";
import { openSite } from "@/server/site";

const config = readConfig();
await openSite(config);

await rows(sql`create table if not exists plain (id bigserial primary key, body text not null)`);

const GET = endpoint({
  summary: "A thread's posts, by OFFSET",
  access: "anyone",
  params: z.object({ id: idSchema, page: z.coerce.number(), plan: z.enum(["rows", "index"]) }),
  answer: z.unknown(),
  async handle({ viewer, params: { id, page, plan } }) {
    // Without the filter Postgres skips along the index alone, which is the best that OFFSET can do.
    const isShown = plan === "rows" ? sql`status = 'published'` : sql`true`;
    const offset = (page - 1) * DEFAULT_PAGE_SIZE;
    const [total] = await sizesOf([threadList(id)]);
    const found = await rows<{ id: Id }>(sql`
      select id from posts where thread_id = ${id} and ${isShown}
      order by published_at, id offset ${offset} limit ${DEFAULT_PAGE_SIZE}`);

    const ids = found.map((row) => row.id);
    const slots = await presentPosts(viewer, ids);
    const items = slots.map((slot, at) => ({ id: ids[at], position: offset + at + 1, ...slot }));
    return { items, total, page };
  },
});

const POST = endpoint({
  summary: "Store a text",
  access: "anyone",
  body: json(z.object({ body: z.string() })),
  status: 201,
  answer: z.unknown(),
  handle: ({ body }) => rows(sql`insert into plain (body) values (${body.body}) returning *`),
});

const router = createRouter({ "/threads/{id}/posts": { GET }, "/posts": { POST } });
createServer((request, response) => void answerWith(router, request, response)).listen(
  config.port,
  config.host,
  () => console.log("ready"),
);
