CREATE TABLE "forum_watches" (
	"account_id" bigint NOT NULL,
	"forum_id" bigint NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "forum_watches_account_id_forum_id_pk" PRIMARY KEY("account_id","forum_id")
);
--> statement-breakpoint
CREATE TABLE "read_markings" (
	"account_id" bigint NOT NULL,
	"target" bigint NOT NULL,
	"marked_at" timestamp (3) with time zone NOT NULL,
	"former_since" timestamp (3) with time zone,
	"dog_ears" jsonb NOT NULL,
	CONSTRAINT "read_markings_account_id_target_pk" PRIMARY KEY("account_id","target")
);
--> statement-breakpoint
CREATE TABLE "unread_index" (
	"account_id" bigint NOT NULL,
	"thread_id" bigint NOT NULL,
	CONSTRAINT "unread_index_account_id_thread_id_pk" PRIMARY KEY("account_id","thread_id")
);
--> statement-breakpoint
CREATE TABLE "pinned_posts" (
	"account_id" bigint PRIMARY KEY NOT NULL,
	"post_id" bigint NOT NULL,
	CONSTRAINT "pinned_posts_post_id_unique" UNIQUE("post_id")
);
--> statement-breakpoint
CREATE TABLE "reply_quotes" (
	"reply_id" bigint NOT NULL,
	"quoted_id" bigint NOT NULL,
	"published_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "reply_quotes_reply_id_quoted_id_pk" PRIMARY KEY("reply_id","quoted_id")
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "banner" text;--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "links" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "forum_watches" ADD CONSTRAINT "forum_watches_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "forum_watches" ADD CONSTRAINT "forum_watches_forum_id_forums_id_fk" FOREIGN KEY ("forum_id") REFERENCES "public"."forums"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "read_markings" ADD CONSTRAINT "read_markings_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unread_index" ADD CONSTRAINT "unread_index_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unread_index" ADD CONSTRAINT "unread_index_thread_id_threads_id_fk" FOREIGN KEY ("thread_id") REFERENCES "public"."threads"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pinned_posts" ADD CONSTRAINT "pinned_posts_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pinned_posts" ADD CONSTRAINT "pinned_posts_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reply_quotes" ADD CONSTRAINT "reply_quotes_reply_id_posts_id_fk" FOREIGN KEY ("reply_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reply_quotes" ADD CONSTRAINT "reply_quotes_quoted_id_posts_id_fk" FOREIGN KEY ("quoted_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "forum_watches_forum" ON "forum_watches" USING btree ("forum_id");--> statement-breakpoint
CREATE INDEX "unread_index_thread" ON "unread_index" USING btree ("thread_id","account_id");--> statement-breakpoint
CREATE INDEX "reply_quotes_quoted" ON "reply_quotes" USING btree ("quoted_id","published_at","reply_id");--> statement-breakpoint
CREATE INDEX "dog_ears_list" ON "dog_ears" USING btree ("list");--> statement-breakpoint
CREATE INDEX "posts_tagged" ON "posts" USING btree ("published_at") WHERE "posts"."tags" <> '{}' and "posts"."status" = 'published';--> statement-breakpoint
INSERT INTO "reply_quotes" ("reply_id", "quoted_id", "published_at")
SELECT DISTINCT posts.id, quoted.id, posts.published_at
FROM "posts", regexp_matches(posts.html, '<blockquote>\n<p><a href="/p/([0-9]{1,19})"[^>]*>@[^<]*</a>:', 'g') AS credit, LATERAL (
  SELECT id FROM "posts" AS named WHERE named.id = coalesce(
    (SELECT id FROM "posts" AS moved
      WHERE moved.ref = credit[1] AND moved.source = posts.source AND starts_with(posts.source, 'dogear:')),
    CASE WHEN credit[1]::numeric < 2::numeric ^ 63 THEN credit[1]::bigint END)
  OFFSET 0
) AS quoted
WHERE posts.thread_id IS NOT NULL AND posts.status = 'published'
  AND strpos(posts.html, '<a href="/p/') > 0 AND quoted.id <> posts.id;--> statement-breakpoint
INSERT INTO "settings" SELECT 'repair-due', '{}' WHERE EXISTS (SELECT FROM "accounts") ON CONFLICT DO NOTHING;--> statement-breakpoint
-- A repair passes over what a job keeps while that job has work waiting. So the jobs are told of every thread.
INSERT INTO "events" ("type", "items")
SELECT 'thread.upgraded', array_agg(id) FROM (
  SELECT id, row_number() OVER () / 100 AS batch FROM (
    SELECT min(id) AS id FROM "posts" WHERE thread_id IS NOT NULL AND status = 'published' GROUP BY thread_id
  ) AS one_of_each
) AS numbered GROUP BY batch;
