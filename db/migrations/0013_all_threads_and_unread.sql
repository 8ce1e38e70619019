CREATE TABLE "forum_watches" (
	"account_id" bigint NOT NULL,
	"forum_id" bigint NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "forum_watches_account_id_forum_id_pk" PRIMARY KEY("account_id","forum_id")
);
--> statement-breakpoint
CREATE TABLE "unread_index" (
	"account_id" bigint NOT NULL,
	"thread_id" bigint NOT NULL,
	CONSTRAINT "unread_index_account_id_thread_id_pk" PRIMARY KEY("account_id","thread_id")
);
--> statement-breakpoint
ALTER TABLE "forum_watches" ADD CONSTRAINT "forum_watches_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "forum_watches" ADD CONSTRAINT "forum_watches_forum_id_forums_id_fk" FOREIGN KEY ("forum_id") REFERENCES "public"."forums"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unread_index" ADD CONSTRAINT "unread_index_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "unread_index" ADD CONSTRAINT "unread_index_thread_id_threads_id_fk" FOREIGN KEY ("thread_id") REFERENCES "public"."threads"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "forum_watches_forum" ON "forum_watches" USING btree ("forum_id");--> statement-breakpoint
CREATE INDEX "unread_index_thread" ON "unread_index" USING btree ("thread_id","account_id");--> statement-breakpoint
CREATE INDEX "dog_ears_list" ON "dog_ears" USING btree ("list");--> statement-breakpoint
INSERT INTO "settings" SELECT 'repair-due', '{}' WHERE EXISTS (SELECT FROM "accounts") ON CONFLICT DO NOTHING;--> statement-breakpoint
-- A repair passes over what a job keeps while that job has work waiting. So the jobs are told of every thread.
INSERT INTO "events" ("type", "items")
SELECT 'thread.upgraded', array_agg(id) FROM (
  SELECT id, row_number() OVER () / 100 AS batch FROM (
    SELECT min(id) AS id FROM "posts" WHERE thread_id IS NOT NULL AND status = 'published' GROUP BY thread_id
  ) AS one_of_each
) AS numbered GROUP BY batch;
