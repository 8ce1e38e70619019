CREATE TABLE "follow_requests" (
	"follower_id" bigint NOT NULL,
	"followee_id" bigint NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "follow_requests_follower_id_followee_id_pk" PRIMARY KEY("follower_id","followee_id")
);
--> statement-breakpoint
CREATE TABLE "former_slugs" (
	"slug" text PRIMARY KEY NOT NULL,
	"forum_id" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "forum_moderators" (
	"account_id" bigint NOT NULL,
	"forum_id" bigint NOT NULL,
	CONSTRAINT "forum_moderators_account_id_forum_id_pk" PRIMARY KEY("account_id","forum_id")
);
--> statement-breakpoint
CREATE TABLE "group_members" (
	"account_id" bigint NOT NULL,
	"group_slug" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "group_members_account_id_group_slug_pk" PRIMARY KEY("account_id","group_slug")
);
--> statement-breakpoint
CREATE TABLE "groups" (
	"id" bigint PRIMARY KEY NOT NULL,
	"slug" text NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "groups_slug_unique" UNIQUE("slug")
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "approves_followers" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "parent_id" bigint;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "section" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "listed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "color" text;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "read_groups" text[] DEFAULT '{"everyone"}' NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "reply_groups" text[] DEFAULT '{"members"}' NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "start_groups" text[] DEFAULT '{"members"}' NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "is_closed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "access_changes" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "threads" ADD COLUMN "closed_in" bigint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "followers_of" bigint;--> statement-breakpoint
ALTER TABLE "posts" ADD COLUMN "closed_in" bigint;--> statement-breakpoint
ALTER TABLE "follow_requests" ADD CONSTRAINT "follow_requests_follower_id_accounts_id_fk" FOREIGN KEY ("follower_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "follow_requests" ADD CONSTRAINT "follow_requests_followee_id_accounts_id_fk" FOREIGN KEY ("followee_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "former_slugs" ADD CONSTRAINT "former_slugs_forum_id_forums_id_fk" FOREIGN KEY ("forum_id") REFERENCES "public"."forums"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "forum_moderators" ADD CONSTRAINT "forum_moderators_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "forum_moderators" ADD CONSTRAINT "forum_moderators_forum_id_forums_id_fk" FOREIGN KEY ("forum_id") REFERENCES "public"."forums"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "group_members" ADD CONSTRAINT "group_members_group_slug_groups_slug_fk" FOREIGN KEY ("group_slug") REFERENCES "public"."groups"("slug") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "follow_requests_followee" ON "follow_requests" USING btree ("followee_id");--> statement-breakpoint
CREATE INDEX "group_members_group" ON "group_members" USING btree ("group_slug");--> statement-breakpoint
ALTER TABLE "forums" ADD CONSTRAINT "forums_parent_id_forums_id_fk" FOREIGN KEY ("parent_id") REFERENCES "public"."forums"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "forums_closed" ON "forums" USING btree ("id") WHERE "forums"."is_closed";