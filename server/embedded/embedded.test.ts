import { execFile } from "node:child_process";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { times } from "@/test/content";
import { tempFolder } from "@/test/servers";
import { attachEmbedded } from "./attach";

const OPTIONS = { redis: false, fresh: false };

async function connect(embedded) {
  const client = new pg.Client(embedded.postgres).on("error", () => undefined);
  await client.connect();
  return client;
}

// Asks for its own numbers back, from a pool, and prints how many answers were right.
const READER = `
  import pg from "pg";
  const [connection, name] = process.argv.slice(1);
  const pool = new pg.Pool({ ...JSON.parse(connection), max: 8 });
  const answers = await Promise.all(Array.from({ length: 1000 }, async (_, n) => {
    const { rows } = await pool.query("select $1::text as mine, sum(amount)::int from ledger", [name + n]);
    return rows[0].mine === name + n && rows[0].sum === 0;
  }));
  console.log(answers.filter(Boolean).length);
  await pool.end();`;

describe("the bridge", () => {
  const folder = tempFolder();
  let embedded, client;
  beforeAll(async () => {
    embedded = await attachEmbedded(folder, OPTIONS);
    client = await connect(embedded);
    await client.query("create table ledger (amount int); insert into ledger values (0)");
  });
  afterAll(async () => {
    await client.end();
    await embedded.detach();
    rmSync(folder, { recursive: true });
  });

  test("gives three processes each its own rows while transactions run", async () => {
    const readers = times(3, (n) =>
      promisify(execFile)(process.execPath, [
        "--input-type=module",
        "-e",
        READER,
        JSON.stringify(embedded.postgres),
        `reader${n}-`,
      ]),
    );
    let isDone = false;
    const outputs = Promise.all(readers).finally(() => (isDone = true));
    while (!isDone) {
      await client.query("begin");
      await client.query("update ledger set amount = amount + $1", [5]);
      await client.query("update ledger set amount = amount - $1", [5]);
      await client.query("commit");
    }
    expect((await outputs).map(({ stdout }) => stdout.trim())).toEqual(["1000", "1000", "1000"]);
  });

  test("rolls back a client that vanishes in the middle of a transaction", async () => {
    const vanishing = await connect(embedded);
    await vanishing.query("begin; insert into ledger values (1)");
    vanishing.connection.stream.destroy();
    expect((await client.query("select sum(amount)::int from ledger")).rows).toEqual([{ sum: 0 }]);
  });

  test("goes on after errors, and carries messages larger than a socket's buffer", async () => {
    await expect(client.query("select 1 / $1::int", [0])).rejects.toThrow("division by zero");
    await expect(client.query("select nonsense($1)", [0])).rejects.toThrow("nonsense");
    const large = "x".repeat(5_000_000);
    expect((await client.query("select $1::text as echo", [large])).rows[0].echo === large).toBe(
      true,
    );
  });

  test("is behind a folder that only its owner can enter", () => {
    expect(statSync(join(folder, "run")).mode & 0o777).toBe(0o700);
  });
});

describe("the database's process", () => {
  function dataFolder(name = "data") {
    const parent = tempFolder();
    onTestFinished(() => rmSync(parent, { recursive: true }));
    return join(parent, name);
  }

  test("is one, however many attach at once, and ends with the last of them", async () => {
    const folder = dataFolder("a-long-name-".repeat(12));
    const attached = await Promise.all(times(3, () => attachEmbedded(folder, OPTIONS)));
    expect(new Set(attached.map(({ postgres }) => postgres.port)).size).toBe(1);
    await expect(attachEmbedded(folder, { ...OPTIONS, fresh: true })).rejects.toThrow(
      "another Dogear is using",
    );

    await Promise.all(attached.map((it) => it.detach()));
    await expect.poll(() => readdirSync(join(folder, "run"))).toEqual([]);
  });

  test("keeps what was committed when it is killed", async () => {
    const folder = dataFolder();
    const killed = await attachEmbedded(folder, OPTIONS);
    await (await connect(killed)).query("create table kept as select 42 as answer");
    process.kill(killed.postgres.port, "SIGKILL");
    await killed.lost;

    const again = await attachEmbedded(folder, OPTIONS);
    const client = await connect(again);
    expect((await client.query("select * from kept")).rows).toEqual([{ answer: 42 }]);
    await client.end();
    await again.detach();

    writeFileSync(join(folder, "database/PG_VERSION"), "17\n");
    await expect(attachEmbedded(folder, OPTIONS)).rejects.toThrow("made by Postgres 17");
  });
});
