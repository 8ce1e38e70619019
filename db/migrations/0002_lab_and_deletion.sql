CREATE SCHEMA "lab";
--> statement-breakpoint
CREATE SEQUENCE "lab"."even_ids" INCREMENT BY 2 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 2 CACHE 1;--> statement-breakpoint
CREATE SEQUENCE "lab"."ids" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1;--> statement-breakpoint
CREATE SEQUENCE "lab"."odd_ids" INCREMENT BY 2 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1;--> statement-breakpoint
CREATE TABLE "lab"."posts" (
	"author" uuid NOT NULL,
	"post" bigint NOT NULL,
	"published_at" timestamp (3) with time zone NOT NULL,
	"status" text NOT NULL,
	"sort_time" timestamp (3) with time zone NOT NULL,
	"arrival" bigint NOT NULL,
	"key" "bytea" NOT NULL,
	CONSTRAINT "posts_author_post_pk" PRIMARY KEY("author","post")
);
--> statement-breakpoint
CREATE TABLE "lab"."segments" (
	"name" text PRIMARY KEY NOT NULL,
	"high" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "lab"."timelines" (
	"id" uuid PRIMARY KEY NOT NULL,
	"state" jsonb,
	"is_filled" boolean NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "deleted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "forums" ADD COLUMN "deleted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "lab"."posts" ADD CONSTRAINT "posts_author_timelines_id_fk" FOREIGN KEY ("author") REFERENCES "lab"."timelines"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "posts_by_time" ON "lab"."posts" USING btree ("author","sort_time","post") WHERE "lab"."posts"."status" = 'published';--> statement-breakpoint
CREATE INDEX "posts_by_arrival" ON "lab"."posts" USING btree ("author","arrival") WHERE "lab"."posts"."status" = 'published';--> statement-breakpoint
CREATE INDEX "posts_by_key" ON "lab"."posts" USING btree ("author","key") WHERE "lab"."posts"."status" = 'published';