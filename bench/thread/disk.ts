// What a post takes on disk, with its entries, its search document and all indexes.
import { sql } from "drizzle-orm";
import { bodyColumn } from "@/lib/content/posts/body";
import { rows } from "@/lib/platform/postgres/database";
import { printTable, type Target } from "../report";

const MAX_BYTES = 1600;

export async function measureDisk(posts: number): Promise<Target> {
  const tables = await rows<{ name: string; own: number; indexes: number }>(sql`
    select coalesce(pg_partition_root(oid), oid)::regclass::text as name,
      round(sum(pg_table_size(oid)) / ${posts})::int as own, round(sum(pg_indexes_size(oid)) / ${posts})::int as indexes
    from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace
    group by 1 order by sum(pg_total_relation_size(oid)) desc`);
  const [text] = await rows<{ bytes: number }>(
    sql`select avg(octet_length(${bodyColumn}))::int as bytes from posts`,
  );
  const large = tables.filter(({ own, indexes }) => own + indexes >= 10);
  printTable([
    ["Bytes for each post", "Table", "Indexes"],
    ...large.map(({ name, own, indexes }) => [name, `${own}`, `${indexes}`]),
  ]);
  const total = tables.reduce((sum, { own, indexes }) => sum + own + indexes, 0);
  return {
    name: `Disk for a post of ${text?.bytes} bytes, with all indexes`,
    wanted: `at most ${MAX_BYTES} bytes`,
    measured: `${total} bytes`,
    isMet: total <= MAX_BYTES,
  };
}
