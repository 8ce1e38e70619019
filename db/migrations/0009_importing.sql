CREATE TABLE "imports" (
	"account_id" bigint PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"file" text,
	"timezone" text,
	"state" text NOT NULL,
	"done" integer DEFAULT 0 NOT NULL,
	"total" integer,
	"result" jsonb,
	"problem" text,
	"due_at" timestamp (3) with time zone NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "old_urls" (
	"key" text PRIMARY KEY NOT NULL,
	"url" text NOT NULL,
	"post_id" bigint NOT NULL,
	CONSTRAINT "old_urls_post_id_unique" UNIQUE("post_id")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "ref" text;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "reply_to" bigint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "reply_to_url" text;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "old_urls" ADD CONSTRAINT "old_urls_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "posts" ADD CONSTRAINT "posts_reply_to_posts_id_fk" FOREIGN KEY ("reply_to") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "posts_reply" ON "posts" USING btree ("reply_to") WHERE "posts"."reply_to" is not null;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_ref_unique" UNIQUE("ref");