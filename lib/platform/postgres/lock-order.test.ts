import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { lockAccounts } from "@/lib/accounts/standing";
import { lockLists } from "@/lib/lists/lock-lists";
import { namedList } from "@/lib/lists/list";
import { newPerson } from "@/test/home";
import { hasPostgres } from "@/test/programs";
import { setUpSite } from "@/test/site";
import { log } from "../process/log";
import { rows, transaction } from "./database";

setUpSite({ redis: false });

const inOrder = (...steps) =>
  transaction(async () => {
    for (const step of steps) await step();
  });
const list = (name) => () => lockLists([namedList(name)]);

test("a transaction that takes its locks out of order throws", async () => {
  const { id } = await newPerson();
  const account = () => lockAccounts([id]);
  await inOrder(account, list("a"), account, list("a"));
  await expect(inOrder(list("a"), account)).rejects.toThrow('"accounts" was locked after "lists"');
  await expect(inOrder(list("a"), list("b"))).rejects.toThrow('"lists" was locked after "lists"');
});

test.runIf(hasPostgres)(
  "a transaction that loses a deadlock is logged and runs again",
  async () => {
    const warn = vi.spyOn(log, "warn").mockReturnValue();
    onTestFinished(() => warn.mockRestore());
    let runs = 0;
    const cross = (first, second) =>
      transaction(async () => {
        await rows(sql`select pg_advisory_xact_lock(${first}::int)`);
        runs++;
        await vi.waitUntil(() => runs >= 2);
        await rows(sql`select pg_advisory_xact_lock(${second}::int)`);
      });
    await Promise.all([cross(1, 2), cross(2, 1)]);
    expect([runs, warn.mock.calls.length]).toEqual([3, 1]);
  },
);

test("a second deadlock is not retried", async () => {
  const warn = vi.spyOn(log, "warn").mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  const work = vi.fn(() => rows(sql`do $$ begin raise deadlock_detected; end $$`));
  await expect(transaction(work)).rejects.toThrow();
  expect(work).toHaveBeenCalledTimes(2);
});
