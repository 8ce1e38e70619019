CREATE TABLE "purged_items" (
	"account_id" bigint NOT NULL,
	"kind" text NOT NULL,
	"item" bigint NOT NULL,
	"text" text,
	"html" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "purged_items_account_id_kind_item_pk" PRIMARY KEY("account_id","kind","item")
);
--> statement-breakpoint
CREATE TABLE "purges" (
	"account_id" bigint PRIMARY KEY NOT NULL,
	"purged_at" timestamp (3) with time zone NOT NULL,
	"name" text NOT NULL,
	"bio" text NOT NULL,
	"avatar" text,
	"banner" text,
	"links" text[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "idempotency_keys" ADD COLUMN "outline" text;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "is_hidden" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "purged_items" ADD CONSTRAINT "purged_items_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "purges" ADD CONSTRAINT "purges_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;