import { once } from "node:events";
import { beforeAll, beforeEach, describe, expect, inject, onTestFinished, test } from "vitest";
import { sendHints } from "@/lib/delivery/live/hints";
import { metrics } from "@/lib/platform/process/metrics";
import { actAs } from "@/test/api";
import { createClient } from "@/test/client";
import { makeThread, times } from "@/test/content";
import { startDogear, tokenFor } from "@/test/dogear";
import { hasPostgres, hasRedis } from "@/test/programs";
import { runJobs, setUpSite } from "@/test/site";
import { connect, serveOwnSockets, subscribe } from "@/test/sockets";
import { createStores } from "@/test/stores";

describe("a socket", () => {
  setUpSite({ redis: false });
  let url, admin;
  beforeAll(async () => void (admin = await actAs("admin", "admin")));
  beforeEach(async () => void (url = await serveOwnSockets()));

  test("hears of its own list's posts, and of no other's, nor of a scheduled one", async () => {
    const [thread, other] = [await makeThread(admin, 0), await makeThread(admin, 0)];
    await runJobs();
    const { messages } = await subscribe(url, thread.path);
    const { list } = await admin.get(thread.path);

    await admin.post({ threadId: other.id });
    await admin.remove(
      await admin.post({ threadId: thread.id, publishAt: "2999-01-01T00:00:00Z" }),
    );
    const reply = await admin.post({ threadId: thread.id });
    await runJobs();
    await expect
      .poll(() => messages)
      .toEqual([
        { type: "subscribed", path: thread.path, list },
        { type: "hint", list, changed: [reply] },
      ]);
  });

  test("hears a thread's own id when the thread is locked or loses its last post, and not before", async () => {
    const thread = await makeThread(admin, 2);
    await admin.remove(thread.id);
    await runJobs();
    const { messages } = await subscribe(url, thread.path);

    for (const step of [
      () => admin.send("PATCH", `/threads/${thread.id}`, { locked: true }),
      () => admin.remove(thread.ids[1]),
      () => admin.remove(thread.ids[2]),
    ]) {
      await step();
      await runJobs();
    }
    await expect
      .poll(() => messages.slice(1).map(({ changed }) => changed))
      .toEqual([[thread.id], [thread.ids[1]], [thread.id, thread.ids[2]]]);
  });

  test.for(["/users/followed/followers", "/users/follower/following"])(
    "hears on %s of a follow, an unfollow and an imported follow",
    async (path) => {
      const [follower] = [await actAs("follower"), await actAs("followed")];
      await follower.send("DELETE", "/users/followed/follow");
      await runJobs();
      const { messages } = await subscribe(url, path);
      const hint = { type: "hint", list: (await admin.get(path)).list, changed: [] };

      const changes = [
        () => follower.send("PUT", "/users/followed/follow"),
        () => follower.send("DELETE", "/users/followed/follow"),
        () => admin.ingest([{ type: "follow", follower: "follower", followee: "followed" }]),
      ];
      for (const [index, change] of changes.entries()) {
        await change();
        await runJobs();
        await expect.poll(() => messages.slice(1)).toEqual(times(index + 1, () => hint));
      }
    },
  );

  test.for(["/threads/1/posts", "/health"])(
    "is refused %s, which is no list that it may read",
    async (path) => {
      expect((await subscribe(url, path)).messages).toEqual([{ type: "refused", path }]);
    },
  );

  test("is not opened for another site's page", async () => {
    await expect(connect(url, { origin: "https://other.example" })).rejects.toThrow("403");
    await connect(url, { origin: url });
  });

  test.for([
    ["nonsense", ["{"], 1008],
    ["too much at once", ["x".repeat(2000)], 1009],
    ["too many subscriptions", times(17, () => '{"subscribe":"/forums"}'), 1008],
  ])("that sends %s is closed", async ([, sent, code]) => {
    const { socket } = await connect(url);
    for (const message of sent) socket.send(message);
    expect((await once(socket, "close"))[0]).toBe(code);
  });

  test("that stops answering is dropped", async () => {
    const { socket, messages } = await connect(await serveOwnSockets(50), { autoPong: false });
    await once(socket, "close");
    expect(messages).toEqual([{ type: "heartbeat" }]);
  });

  test("that stops reading is dropped, instead of being buffered for without end", async () => {
    const { socket, messages } = await subscribe(url, "/forums");
    socket.pause();
    const hint = { list: messages[0].list, changed: times(100, () => "9".repeat(19)) };
    await sendHints(times(20_000, () => hint));
    await expect.poll(async () => (await metrics().sockets.get()).values[0].value).toBe(0);
    socket.resume();
    await once(socket, "close");
    expect(messages.length).toBeLessThan(20_000);
  });
});

test.skipIf(!hasPostgres || !hasRedis)("a hint reaches the readers of every process", async () => {
  const { settings, remove } = await createStores(inject("postgresUrl"), { redis: true });
  onTestFinished(remove);
  const servers = await Promise.all(times(2, () => startDogear([], settings)));
  for (const server of servers) onTestFinished(server.stop);
  const token = await tokenFor(settings, "ada");

  const readers = await Promise.all(servers.map(({ url }) => subscribe(url, "/users/ada/posts")));
  const id = await createClient(servers[0].url, token).post({});
  for (const { messages } of readers) {
    await expect
      .poll(() => messages.filter(({ changed }) => changed?.includes(id)))
      .toHaveLength(1);
  }
});
