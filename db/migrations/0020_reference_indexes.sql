CREATE INDEX "former_slugs_forum" ON "former_slugs" USING btree ("forum_id");--> statement-breakpoint
CREATE INDEX "forum_moderators_forum" ON "forum_moderators" USING btree ("forum_id");--> statement-breakpoint
CREATE INDEX "forums_parent" ON "forums" USING btree ("parent_id");--> statement-breakpoint
CREATE INDEX "account_notes_author" ON "account_notes" USING btree ("author_id");--> statement-breakpoint
CREATE INDEX "message_reports_account" ON "message_reports" USING btree ("account_id");