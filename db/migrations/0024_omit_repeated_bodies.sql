ALTER TABLE "posts" ALTER COLUMN "body" DROP NOT NULL;--> statement-breakpoint
-- Undoes the commonest Markdown. Stored posts depend on what this gives, so it must never change.
CREATE FUNCTION "body_from_html"("html" text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
  html := replace(replace(html, E'\n</ul>', '</p>'), E'</p>\n', E'\n\n');
  html := replace(replace(html, E'<ul>\n', ''), '<li>', '- ');
  html := replace(replace(html, '<em>', '*'), '</em>', '*');
  html := replace(replace(html, '<strong>', '**'), '</strong>', '**');
  html := replace(replace(html, '<code>', '`'), '</code>', '`');
  html := regexp_replace(html, '<a href="([^"]*)"[^>]*>(?!http|www\.)([^<]*)</a>', '[\2](\1)', 'g');
  html := regexp_replace(html, '<[^>]*>', '', 'g');
  RETURN replace(replace(replace(replace(html, '&lt;', '<'), '&gt;', '>'), '&quot;', '"'), '&amp;', '&');
END $$;--> statement-breakpoint
CREATE FUNCTION "omit_repeated_body"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  -- If only the HTML is changed, the body is still that of the old HTML.
  NEW.body := coalesce(NEW.body, body_from_html(OLD.html));
  -- A longer text is seldom that simple, and Postgres compresses it.
  IF octet_length(NEW.html) <= 10000 AND NEW.body = body_from_html(NEW.html) THEN
    NEW.body := NULL;
  END IF;
  RETURN NEW;
END $$;--> statement-breakpoint
CREATE TRIGGER "omit_repeated_body" BEFORE INSERT OR UPDATE OF "body", "html" ON "posts"
  FOR EACH ROW EXECUTE FUNCTION "omit_repeated_body"();
