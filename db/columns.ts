import { customType, timestamp, type PgTimestampBuilderInitial } from "drizzle-orm/pg-core";

/** A snowflake: `bigint` in Postgres and a decimal string here, so that no digit is rounded away. */
export const id = customType<{ data: string }>({ dataType: () => "bigint" });

/** An order key: 14 bytes in Postgres and 28 hex digits here. */
export const key = customType<{ data: string; driverData: Buffer }>({
  dataType: () => "bytea",
  toDriver: (hex) => Buffer.from(hex, "hex"),
  fromDriver: (bytes) => bytes.toString("hex"),
});

/** A time in whole milliseconds, which is all that a key and the API can hold. */
export function time<Name extends string>(name: Name): PgTimestampBuilderInitial<Name> {
  return timestamp(name, { withTimezone: true, precision: 3, mode: "date" });
}
