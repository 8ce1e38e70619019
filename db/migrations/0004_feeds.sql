CREATE TABLE "inboxes" (
	"account_id" bigint PRIMARY KEY NOT NULL,
	"visited_at" timestamp (3) with time zone NOT NULL,
	"watermark" bigint DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "pulled_profiles" (
	"author_id" bigint PRIMARY KEY NOT NULL,
	"version" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "timeline" (
	"key" "bytea" NOT NULL,
	"author" bigint NOT NULL,
	PRIMARY KEY ("key") INCLUDE ("author")
) PARTITION BY RANGE ("key");
--> statement-breakpoint
DO $$
DECLARE
	this_week bigint := extract(epoch from date_trunc('week', now(), 'UTC')) * 1000;
	bound bytea := substring(int8send(this_week) from 3) || int8send(0);
BEGIN
	EXECUTE format('CREATE TABLE timeline_earlier PARTITION OF timeline FOR VALUES FROM (MINVALUE) TO (%L)', bound);
	EXECUTE format('CREATE TABLE timeline_later PARTITION OF timeline FOR VALUES FROM (%L) TO (MAXVALUE)', bound);
	INSERT INTO "settings" VALUES ('timeline', jsonb_build_object('from', this_week));
END
$$;
--> statement-breakpoint
CREATE TABLE "shuns" (
	"account_id" bigint NOT NULL,
	"target_id" bigint NOT NULL,
	"kind" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "shuns_account_id_target_id_kind_pk" PRIMARY KEY("account_id","target_id","kind")
);
--> statement-breakpoint
DROP INDEX "follows_followee";--> statement-breakpoint
ALTER TABLE "follows" ADD COLUMN "watermark" bigint;--> statement-breakpoint
ALTER TABLE "lists" ADD COLUMN "horizon" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "repost_of" bigint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "quote_of" bigint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "tags" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "latitude" smallint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "longitude" smallint;--> statement-breakpoint
ALTER TABLE "inboxes" ADD CONSTRAINT "inboxes_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pulled_profiles" ADD CONSTRAINT "pulled_profiles_author_id_accounts_id_fk" FOREIGN KEY ("author_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shuns" ADD CONSTRAINT "shuns_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shuns" ADD CONSTRAINT "shuns_target_id_accounts_id_fk" FOREIGN KEY ("target_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "shuns_target" ON "shuns" USING btree ("target_id");--> statement-breakpoint
ALTER TABLE "posts" ADD CONSTRAINT "posts_repost_of_posts_id_fk" FOREIGN KEY ("repost_of") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "posts" ADD CONSTRAINT "posts_quote_of_posts_id_fk" FOREIGN KEY ("quote_of") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "follows_uncopied" ON "follows" USING btree ("follower_id") WHERE "follows"."watermark" is null;--> statement-breakpoint
CREATE UNIQUE INDEX "posts_repost" ON "posts" USING btree ("repost_of","author_id") WHERE "posts"."repost_of" is not null and "posts"."status" = 'published';--> statement-breakpoint
CREATE INDEX "posts_quote" ON "posts" USING btree ("quote_of") WHERE "posts"."quote_of" is not null;--> statement-breakpoint
CREATE INDEX "posts_place" ON "posts" USING btree ("latitude","longitude","published_at") WHERE "posts"."latitude" is not null;--> statement-breakpoint
CREATE INDEX "follows_followee" ON "follows" USING btree ("followee_id","follower_id");--> statement-breakpoint
INSERT INTO "timeline"
SELECT substring(int8send(greatest((extract(epoch from "published_at") * 1000)::bigint, 1)) from 3) || int8send("id"), "author_id"
FROM "posts" WHERE "status" = 'published' AND "thread_id" IS NULL AND "parent_id" IS NULL;
