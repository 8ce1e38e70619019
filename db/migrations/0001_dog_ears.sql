CREATE TABLE "dog_ears" (
	"account_id" bigint NOT NULL,
	"list" uuid NOT NULL,
	"item" bigint NOT NULL,
	"furthest" "bytea" NOT NULL,
	CONSTRAINT "dog_ears_account_id_list_pk" PRIMARY KEY("account_id","list")
);
--> statement-breakpoint
ALTER TABLE "dog_ears" ADD CONSTRAINT "dog_ears_account_id_accounts_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."accounts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "accounts_handle_prefix" ON "accounts" USING btree (lower("handle") collate "C");