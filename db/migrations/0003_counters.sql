CREATE TABLE "count_changes" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "count_changes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"item" bigint NOT NULL,
	"counter" text NOT NULL,
	"delta" integer NOT NULL,
	"actor" bigint,
	"earner" bigint,
	"dated" timestamp (3) with time zone NOT NULL,
	"queued_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "counters" (
	"item" bigint PRIMARY KEY NOT NULL,
	"likes" integer NOT NULL,
	"comments" integer NOT NULL,
	"reposts" integer NOT NULL,
	"bookmarks" integer NOT NULL,
	"shares" integer NOT NULL,
	"views" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "view_sketches" (
	"item" bigint PRIMARY KEY NOT NULL,
	"sketch" bytea NOT NULL
);
--> statement-breakpoint
CREATE TABLE "reactions" (
	"post_id" bigint NOT NULL,
	"account_id" bigint NOT NULL,
	"kind" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "reactions_post_id_account_id_kind_pk" PRIMARY KEY("post_id","account_id","kind")
);
--> statement-breakpoint
CREATE TABLE "standings" (
	"account_id" bigint NOT NULL,
	"board" text NOT NULL,
	"points" integer NOT NULL,
	"reached_at" timestamp (3) with time zone NOT NULL,
	"seat" integer NOT NULL,
	"serial" bigserial NOT NULL,
	CONSTRAINT "standings_account_id_board_pk" PRIMARY KEY("account_id","board")
);
--> statement-breakpoint
ALTER TABLE "reactions" ADD CONSTRAINT "reactions_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reactions" ADD CONSTRAINT "reactions_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "count_changes_item" ON "count_changes" USING btree ("item","actor");--> statement-breakpoint
CREATE INDEX "reactions_account" ON "reactions" USING btree ("account_id");--> statement-breakpoint
CREATE INDEX "standings_rank" ON "standings" USING btree ("board",(-"points"),"reached_at","account_id");--> statement-breakpoint
CREATE UNIQUE INDEX "standings_seat" ON "standings" USING btree ("board","seat");--> statement-breakpoint
CREATE INDEX "standings_serial" ON "standings" USING btree ("board","serial");