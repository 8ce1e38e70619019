CREATE TABLE "search_index" (
	"post_id" bigint PRIMARY KEY NOT NULL,
	"added" bigint NOT NULL,
	"version" integer NOT NULL,
	"key" "bytea" NOT NULL,
	"words" "tsvector" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "bio" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "search_index" ADD CONSTRAINT "search_index_post_id_posts_id_fk" FOREIGN KEY ("post_id") REFERENCES "public"."posts"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "search_index_key" ON "search_index" USING btree ("key");--> statement-breakpoint
CREATE INDEX "search_index_added" ON "search_index" USING btree ("added");--> statement-breakpoint
CREATE INDEX "search_index_words" ON "search_index" USING gin ("words") WITH (gin_pending_list_limit=512);