import { join } from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { packageRoot } from "./package-root";
import { rows, transaction } from "./postgres";

/** Applies the missing migrations, all or none. Drizzle's own runner is unsafe in two processes. */
export async function migrate(): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: join(packageRoot, "db/migrations") });

  await transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('dogear:migrate'))`);
    await tx.execute(sql`create table if not exists migrations (number integer primary key)`);
    const applied = (await rows(sql`select number from migrations`)).length;
    if (applied > migrations.length) {
      throw new Error("This database was written by a newer Dogear. Upgrade Dogear to open it.");
    }

    for (const [number, migration] of [...migrations.entries()].slice(applied)) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into migrations values (${number})`);
    }
  });
}
