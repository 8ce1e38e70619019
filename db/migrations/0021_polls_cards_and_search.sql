CREATE TABLE "vote_totals" (
	"post_id" bigint PRIMARY KEY NOT NULL,
	"votes" integer[] DEFAULT '{}' NOT NULL,
	"voters" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "votes" (
	"post_id" bigint NOT NULL,
	"account_id" bigint NOT NULL,
	"options" smallint[] NOT NULL,
	CONSTRAINT "votes_post_id_account_id_pk" PRIMARY KEY("post_id","account_id")
);
--> statement-breakpoint
CREATE TABLE "former_words" (
	"replaced" bigint NOT NULL,
	"post_id" bigint NOT NULL,
	"words" "tsvector" NOT NULL,
	"title" "tsvector",
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "former_words_post_id_replaced_pk" PRIMARY KEY("post_id","replaced")
);
--> statement-breakpoint
CREATE TABLE "tags" (
	"name" text PRIMARY KEY NOT NULL,
	"label" text NOT NULL,
	"posts" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "uploads" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "uploads" ADD COLUMN "codec" text;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "poll" jsonb;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "card" jsonb;--> statement-breakpoint
ALTER TABLE "search_index" ADD COLUMN "title" "tsvector";--> statement-breakpoint
ALTER TABLE "vote_totals" ADD CONSTRAINT "vote_totals_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "votes" ADD CONSTRAINT "votes_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "votes" ADD CONSTRAINT "votes_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "votes_account" ON "votes" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "former_words_replaced" ON "former_words" USING btree ("replaced");--> statement-breakpoint
CREATE INDEX "tags_prefix" ON "tags" USING btree ("name" text_pattern_ops);--> statement-breakpoint
CREATE INDEX "tags_posts" ON "tags" USING btree ("posts");--> statement-breakpoint
CREATE INDEX "accounts_name" ON "accounts" USING gin (to_tsvector('simple', "name"));--> statement-breakpoint
CREATE INDEX "search_index_titled" ON "search_index" USING btree ("key") WHERE "search_index"."title" is not null;--> statement-breakpoint
CREATE INDEX "search_index_title" ON "search_index" USING gin ("title") WITH (gin_pending_list_limit=512) WHERE "search_index"."title" is not null;--> statement-breakpoint
INSERT INTO "settings" SELECT 'rendering-due', '{}' WHERE EXISTS (SELECT FROM "posts") ON CONFLICT ("name") DO UPDATE SET "value" = '{}';
