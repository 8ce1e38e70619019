import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { rows } from "@/lib/platform/postgres/database";
import { log } from "@/lib/platform/process/log";
import { importPath } from "@/lib/transfer/import/import-path";
import { importUpload } from "@/lib/transfer/import/import-uploads";
import { findRedirect } from "@/lib/transfer/records/old-urls";
import { actAs, anonymous } from "@/test/api";
import { script, tweet } from "@/test/archives";
import { toLines } from "@/test/client";
import { times, uniqueName } from "@/test/content";
import { age, deviceOf, newDevice } from "@/test/device";
import { newPerson } from "@/test/home";
import { fileWith } from "@/test/inputs";
import { reviewOf } from "@/test/moderation";
import { runJobs, setUpSite } from "@/test/site";
import { keepRunning, runSlowJobs } from "@/test/slow-jobs";

setUpSite({ redis: false });

let admin;
beforeAll(async () => void (admin = await actAs("root", "admin")));
const password = "correct horse";

describe("an archive that a member uploads", () => {
  const send = (who, body, name) => who.call("PUT", "/me/import", { body, params: { name } });
  async function upload(who, body, name) {
    expect((await send(who, body, name)).body.import.state).toBe("waiting");
    await runSlowJobs();
    return (await who.get("/me/import")).import;
  }
  const others = (id) =>
    rows(sql`select (select count(*) from accounts) as accounts, (select count(*) from forums) as forums,
      (select count(*) from follows) as follows, (select count(*) from posts where author_id <> ${id}) as posts`);

  test("is written only as them, whatever it says", async () => {
    const [ada, bo] = [await newPerson(), await newPerson()];
    const [theirs, before] = [await bo.post({}), await others(ada.id)];
    const post = { type: "post", author: bo.handle, body: "Mine" };
    const records = toLines([
      { type: "account", handle: bo.handle, role: "admin", email: "x@mail.example" },
      {
        ...post,
        ref: "a",
        oldUrl: "/latest",
        views: 99,
        likes: 99,
        media: [{ file: "../../../etc/hostname" }],
      },
      { ...post, replyTo: "a", body: "Mine too" },
      { ...post, author: "other" },
      { ...post, parent: "a" },
      { type: "thread", forum: "new", title: "T", author: bo.handle, body: "x" },
      { type: "follow", follower: bo.handle, followee: ada.handle },
      { type: "like", account: bo.handle, postId: theirs },
    ]);
    expect((await upload(ada, records)).result).toMatchObject({
      posts: 2,
      reasons: { not_own: 6 },
      warnings: { missing_file: 1 },
    });
    expect((await upload(ada, "Account address\nnew@other.example\n")).result.reasons).toEqual({
      unknown_account: 1,
    });
    expect(
      (await upload(ada, "From a Tue Dec 1 11:00:00 2020\nFrom: a\n\nb\n", "../list")).problem,
    ).toMatch(/^_list holds other people's posts/);

    await runJobs();
    expect(await others(ada.id)).toEqual(before);
    const [reply, first] = (await ada.get(`/users/${ada.handle}/posts`)).items.map(
      ({ value }) => value,
    );
    expect([
      reply.replyToId,
      first.counts.views + first.counts.likes,
      await findRedirect("/latest"),
    ]).toEqual([first.id, 0, undefined]);
    expect((await upload(ada, records)).result).toMatchObject({ posts: 0, unchanged: 2 });
  });

  test("may be one JSON array of records", async () => {
    const records = JSON.stringify([{ type: "post", body: "Mine" }], null, 2);
    expect((await upload(await newPerson(), records)).result.posts).toBe(1);
  });

  test("passes the rules of review", async () => {
    const ada = await newPerson();
    await admin.send("PATCH", "/rules", { words: ["held"], firstPosts: 1 });
    onTestFinished(() => admin.send("PATCH", "/rules", { words: [], firstPosts: 0 }));
    const archive = script("tweets", [tweet(1), tweet(2, { full_text: "held" })]);
    expect((await send(ada, archive)).body.error.detail).toBe("too_new_to_import");

    await admin.send("PATCH", "/rules", { firstPosts: 0 });
    await upload(ada, archive);
    expect(await anonymous.walk(`/users/${ada.handle}/posts`)).toHaveLength(1);
    const [held] = await ada.walk("/me/posts/unpublished");
    expect((await reviewOf(admin, held)).causes).toEqual(["words"]);
  });

  test("waits its turn, outlasts its process, and stops with a suspension", async () => {
    const [ada, bo] = [await newPerson(), await newPerson()];
    const archive = script(
      "tweets",
      times(150, (n) => tweet(n + 1)),
    );
    await send(ada, archive);
    expect((await send(ada, archive)).body.error.detail).toBe("still_importing");
    const [{ firstJob }] = await rows(sql`select max(id) as "firstJob" from graphile_worker.jobs`);
    const stop = keepRunning({
      ...importUpload,
      run: (file, turn) => (void stop(), importUpload.run(file, turn)),
    });
    await expect
      .poll(() =>
        rows(
          sql`select from graphile_worker.jobs where task_identifier = 'import_upload' and id > ${firstJob}`,
        ),
      )
      .toHaveLength(1);
    await stop();
    expect((await ada.get("/me/import")).import.result).toBeNull();
    await runSlowJobs();
    expect((await ada.get("/me/import")).import).toMatchObject({
      state: "done",
      result: { posts: 150 },
    });

    await send(bo, archive);
    await admin.send("PUT", `/users/${bo.handle}/status`, { status: "suspended" });
    await runSlowJobs();
    expect((await bo.get("/me/import")).import).toMatchObject({
      state: "failed",
      problem: "Your account is suspended.",
    });
  });

  test("can be imported again by whoever takes the handle of an account that has left", async () => {
    const [handle, archive] = [uniqueName("twice"), script("tweets", [tweet(1)])];
    for (let round = 0; round < 2; round++) {
      const member = await actAs(handle);
      expect((await upload(member, archive)).result.posts).toBe(1);
      await member.send("DELETE", "/me", { handle });
    }
  });
});

describe("an imported account", () => {
  test("is claimed by a code to its address, which a record gives to no account that has an owner", async () => {
    const owned = await newPerson();
    await deviceOf(owned);
    const result = await admin.ingest([
      { type: "account", handle: "moved", email: "Moved@mail.example" },
      { type: "account", handle: "second", email: "moved@mail.example" },
      { type: "account", handle: owned.handle, email: "thief@mail.example", role: "admin" },
    ]);
    expect(result.warnings).toEqual({ email_taken: 1 });
    expect((await owned.get("/me")).account.role).toBe("member");

    const logged = vi.spyOn(log, "info").mockImplementation(() => undefined);
    onTestFinished(() => logged.mockRestore());
    async function reset(address) {
      const device = newDevice();
      await device.send("POST", "/auth/codes", { address });
      const [code] = /\d{6}/.exec(logged.mock.lastCall[0]);
      await device.call("POST", "/auth/password-reset", { body: { address, code, password } });
      return device.whoAmI();
    }
    expect([await reset("moved@mail.example"), await reset("thief@mail.example")]).toEqual([
      "moved",
      undefined,
    ]);
    expect((await admin.call("POST", "/users/moved/claim-link")).body.error.detail).toBe("claimed");
  });

  test("is claimed by an admin's newest link, once, and not after a week", async () => {
    const { handle } = await newPerson();
    const link = async () =>
      new URL((await admin.send("POST", `/users/${handle}/claim-link`)).url).searchParams.get(
        "token",
      );
    const claim = async (token) =>
      (await newDevice().call("POST", "/auth/claim", { body: { token, password } })).status;
    const expired = await link();
    await age("auth_verifications", "expires_at", "7 days");
    expect(await claim(expired)).toBe(403);

    const [replaced, token] = [await link(), await link()];
    expect(await claim(replaced)).toBe(403);
    expect((await Promise.all([claim(token), claim(token)])).sort()).toEqual([200, 403]);
    expect(
      (await anonymous.send("POST", "/auth/sign-in", { handle, password })).account.handle,
    ).toBe(handle);
  });
});

test("an old URL leads to its post, with any host and any further parameters, unless that is private", async () => {
  const post = { type: "post", author: "old", body: "x" };
  const { ids, warnings } = await admin.ingest([
    {
      ...post,
      type: "thread",
      ref: "t",
      forum: "old",
      title: "T",
      oldUrl: "https://old.example/viewtopic.php?t=5",
    },
    { ...post, ref: "p", thread: "t", oldUrl: "/viewtopic.php?t=5&p=9#p9" },
    { ...post, ref: "zh", oldUrl: "/t/主题/12/" },
    { ...post, private: true, oldUrl: "/secret" },
    { ...post, oldUrl: "/viewtopic.php?t=5" },
  ]);
  expect(warnings).toEqual({ old_url_taken: 1 });
  const asked = [
    "/viewtopic.php?sid=1&t=5",
    "/viewtopic.php?p=9&f=2&t=5",
    "/t/%e4%b8%bb%e9%a2%98/12",
    "/viewtopic.php?t=6",
    "/secret",
  ];
  expect(await Promise.all(asked.map((url) => findRedirect(url, async () => ANONYMOUS)))).toEqual([
    `/t/${ids.t}`,
    `/p/${ids.p}`,
    `/p/${ids.zh}`,
    undefined,
    undefined,
  ]);
  for (const oldUrl of ["https://old.example/", "/sign-in", "/settings/data"])
    await expect(admin.ingest([{ ...post, oldUrl }])).rejects.toThrow("line 1: oldUrl");
});

test("an imported like notifies nobody, however new, and /ingest reads no file", async () => {
  const ada = await newPerson();
  await importPath(
    fileWith(toLines([{ type: "like", account: "fan", postId: await ada.post({}) }])),
  );
  await runJobs();
  await runJobs();
  expect((await ada.get("/me/badges")).notifications).toBe(0);
  await expect(
    admin.ingest([{ type: "account", handle: "a", avatar: "/etc/hostname" }]),
  ).rejects.toThrow("only `dogear import`");
});
