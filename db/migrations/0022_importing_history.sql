CREATE TABLE "unnamed_counts" (
	"item" bigint PRIMARY KEY NOT NULL,
	"likes" integer NOT NULL,
	"reposts" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "site_imports" (
	"id" bigint PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"file" text,
	"is_live" boolean NOT NULL,
	"key" jsonb,
	"forum" text,
	"is_preview" boolean NOT NULL,
	"state" text NOT NULL,
	"done" integer DEFAULT 0 NOT NULL,
	"total" integer,
	"result" jsonb,
	"problem" text
);
--> statement-breakpoint
CREATE INDEX "accounts_origin_prefix" ON "accounts" USING btree ("origin" collate "C") WHERE "accounts"."origin" is not null;