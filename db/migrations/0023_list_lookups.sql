CREATE TABLE "list_commits" (
	"list" uuid PRIMARY KEY NOT NULL,
	"version" bigint NOT NULL,
	"moved" bigint NOT NULL
);
--> statement-breakpoint
-- What a query may ask of one list, for each of its rows. See `lib/lists/lookups.ts`.
CREATE FUNCTION lookup_state(uuid)
RETURNS TABLE (version bigint, size bigint, high bytea, floor bigint, horizon bigint) STABLE LANGUAGE sql AS $$
	select version, size, high, floor, horizon from lists where id = $1
$$;--> statement-breakpoint
CREATE FUNCTION lookup_last_entry(uuid) RETURNS TABLE (item bigint, key bytea) STABLE LANGUAGE sql AS $$
	select item, key from entries where list = $1 and removed is null order by key desc limit 1
$$;--> statement-breakpoint
-- An item's newest entry. No other can be live.
CREATE FUNCTION lookup_latest_entry(uuid, bigint) RETURNS TABLE (key bytea, removed bigint) STABLE LANGUAGE sql AS $$
	select key, removed from entries where list = $1 and item = $2 order by added desc limit 1
$$;--> statement-breakpoint
-- An item's entry at a version.
CREATE FUNCTION lookup_entry_at(uuid, bigint, bigint) RETURNS TABLE (key bytea) STABLE LANGUAGE sql AS $$
	select key from entries where list = $1 and item = $2 and added <= $3 and (removed is null or removed > $3)
$$;--> statement-breakpoint
-- The first few live entries above a key.
CREATE FUNCTION lookup_entries_above(uuid, bytea, bigint) RETURNS TABLE (item bigint, key bytea) STABLE LANGUAGE sql AS $$
	select item, key from entries where list = $1 and removed is null and key > $2 order by key limit $3
$$;--> statement-breakpoint
-- How many live entries lie above a key: the rest of its slice, and the sizes of the later slices.
CREATE FUNCTION lookup_count_above(uuid, bytea) RETURNS TABLE (count bigint) STABLE LANGUAGE sql AS $$
	select later.size + (select count(*) from entries where list = $1 and removed is null and key > $2 and key < later.head)
	from (
		select coalesce(sum(size), 0) as size,
			coalesce((array_agg(head order by head))[1], '\xffffffffffffffffffffffffffff') as head
		from slices where list = $1 and head > $2
	) as later
$$;
