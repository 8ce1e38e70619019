// Warnings, notes, suspensions that end, and reports.
import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, test } from "vitest";
import { endSuspensions } from "@/lib/moderation/end-suspensions";
import { rows } from "@/lib/platform/postgres/database";
import { exportSite } from "@/lib/transfer/export/export-site";
import { actAs } from "@/test/api";
import { uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { decideOn, reviewOf } from "@/test/moderation";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

const LATER = "2999-01-01T00:00:00.000Z";
let admin, moderator;
beforeAll(async () => {
  [admin, moderator] = [await actAs("root", "admin"), await actAs("mod", "moderator")];
});

const valuesOf = async (client, path, params) =>
  (await client.get(path, params)).items.map(({ value }) => value);
const refusalOf = async (client, method, path, body) =>
  (await client.call(method, path, { body })).body?.error;

/** Newest first. */
async function toldTo(client) {
  await runJobs();
  return valuesOf(client, "/me/notifications");
}

async function newcomer() {
  const handle = uniqueName("new");
  await admin.ingest([{ type: "account", handle, status: "pending" }]);
  return { ...(await actAs(handle)), handle };
}

describe("warnings and notes", () => {
  test("each warning reaches the member, a note does not, and staff see both", async () => {
    const member = await newPerson();
    const path = `/users/${member.handle}/notes`;
    for (const [kind, text] of [
      ["warning", "Be kind"],
      ["note", "Same as @spammer?"],
      ["warning", "Last time"],
    ])
      await moderator.send("POST", path, { kind, text });

    expect(await toldTo(member)).toMatchObject([
      { kind: "warn", reason: "Last time", actors: [] },
      { kind: "warn", reason: "Be kind", actors: [] },
    ]);
    const notes = await valuesOf(admin, path);
    expect(notes).toMatchObject([
      { kind: "warning", text: "Last time", author: { handle: "mod" } },
      { kind: "note", text: "Same as @spammer?" },
      { kind: "warning" },
    ]);
    expect(await text(exportSite(member.id))).not.toContain("spammer");

    const elsewhere = `/users/${(await newPerson()).handle}/notes/${notes[1].id}`;
    expect((await refusalOf(moderator, "DELETE", elsewhere)).code).toBe("not_found");
    await moderator.send("DELETE", `${path}/${notes[1].id}`);
    expect(await admin.walk(path)).toEqual([notes[0].id, notes[2].id]);
    expect(JSON.stringify(await admin.get("/audit-log"))).not.toContain("spammer");

    await admin.send("DELETE", `/users/${member.handle}`);
    expect(await rows(sql`select from account_notes where account_id = ${member.id}`)).toEqual([]);
  });

  test("need a text, and cannot be about staff", async () => {
    const path = `/users/${(await newPerson()).handle}/notes`;
    expect((await refusalOf(moderator, "POST", path, { kind: "note", text: " " })).message).toMatch(
      /^text:/,
    );
    expect(
      (await refusalOf(moderator, "POST", "/users/root/notes", { kind: "warning", text: "A" }))
        .detail,
    ).toBe("staff");
  });
});

describe("a suspension with an end", () => {
  const suspend = ({ handle }, terms) =>
    moderator.send("PUT", `/users/${handle}/status`, { status: "suspended", ...terms });
  async function letTimePass() {
    await rows(
      sql`update accounts set suspended_until = now() - interval '1 second' where suspended_until is not null`,
    );
    await endSuspensions.run();
  }

  test("is told with its end, and a job lifts it and says so, once", async () => {
    const member = await newPerson();
    await suspend(member, { reason: "Cool off", until: LATER });
    await endSuspensions.run();
    expect((await member.get("/me")).account).toMatchObject({
      status: "suspended",
      suspendedUntil: LATER,
    });
    expect(await toldTo(member)).toMatchObject([
      { kind: "suspend", reason: "Cool off", until: LATER },
    ]);

    await letTimePass();
    await endSuspensions.run();
    expect((await member.get("/me")).account).toMatchObject({
      status: "active",
      suspendedFor: null,
      suspendedUntil: null,
    });
    expect(await toldTo(member)).toMatchObject([
      { kind: "unsuspend", count: 1 },
      { kind: "suspend" },
    ]);
    expect(await moderator.walk("/rosters/suspended")).not.toContain(member.id);
    await member.post({});
  });

  test("loses its end when the account is suspended for good, or purged", async () => {
    const [banned, purged] = [await newPerson(), await newPerson()];
    for (const member of [banned, purged]) await suspend(member, { reason: "Rude", until: LATER });
    await suspend(banned, {});
    await moderator.send("PUT", `/users/${purged.handle}/purge`, {});
    await letTimePass();
    for (const member of [banned, purged])
      expect((await member.get("/me")).account).toMatchObject({
        status: "suspended",
        suspendedFor: "Rude",
        suspendedUntil: null,
      });
  });

  test("is refused if the end is past, or would let in an account that nobody approved", async () => {
    const [member, pending] = [await newPerson(), await newcomer()];
    for (const [{ handle }, body] of [
      [member, { status: "suspended", until: "2020-01-01T00:00:00Z" }],
      [member, { status: "active", until: LATER }],
      [pending, { status: "suspended", until: LATER }],
    ])
      expect((await refusalOf(moderator, "PUT", `/users/${handle}/status`, body)).message).toMatch(
        /^until:/,
      );
  });
});

describe("a member is told", () => {
  test("that their sign-up was approved, and that their profile was cleared", async () => {
    const member = await newcomer();
    await moderator.send("PUT", `/users/${member.handle}/status`, { status: "active" });
    await moderator.send("DELETE", `/users/${member.handle}/profile`);
    expect(await toldTo(member)).toMatchObject([
      { kind: "clear_profile", path: "/settings" },
      { kind: "admit", path: "/" },
    ]);
  });

  test("which post was taken down, and why", async () => {
    const member = await newPerson();
    const id = await member.post({ body: "My advert" });
    await moderator.send("POST", `/posts/${id}/take-down`, { reason: "No adverts" });
    expect(await toldTo(member)).toMatchObject([
      {
        kind: "take_down",
        reason: "No adverts",
        post: { id, html: expect.stringContaining("My advert") },
        path: `/p/${id}/history`,
      },
    ]);
  });
});

describe("a report of a post", () => {
  const report = (by, id) => by.send("PUT", `/posts/${id}/report`, { reason: "Rude" });
  const reportsToldTo = async (client, id) =>
    (await toldTo(client)).filter((it) => it.kind === "report" && it.postId === id);

  test("notifies all staff but the reporter, once for each reporter, and nobody else", async () => {
    const [author, reporter] = [await newPerson(), await newPerson()];
    const id = await author.post({});
    await moderator.send("PUT", `/users/${reporter.handle}/mute`);
    for (const by of [reporter, reporter, admin]) await report(by, id);
    expect(await reportsToldTo(moderator, id)).toMatchObject([
      { count: 2, path: "/moderation", post: { id } },
    ]);
    expect(await reportsToldTo(admin, id)).toMatchObject([{ count: 1 }]);
    expect(await toldTo(author)).toEqual([]);
  });

  test("that was restored reaches the queue again, and one that was kept up is known to be decided", async () => {
    const reporter = await newPerson();
    const id = await (await newPerson()).post({});
    const state = async () => (await reporter.get(`/posts/${id}/report`)).report;
    await report(reporter, id);
    expect(await state()).toBe("open");
    await decideOn(moderator, id, "Rude");
    await moderator.send("POST", `/posts/${id}/restore`);
    expect(await state()).toBe("none");

    await report(reporter, id);
    expect((await reviewOf(moderator, id)).reports.total).toBe(1);
    expect(await reportsToldTo(admin, id)).toMatchObject([{ count: 2 }]);
    await decideOn(moderator, id);
    expect(await state()).toBe("decided");
  });
});

describe("a report of a message", () => {
  async function talk() {
    const [sender, reader, third] = [await newPerson(), await newPerson(), await newPerson()];
    const { conversation } = await sender.send("POST", "/conversations", {
      handles: [reader.handle, third.handle],
    });
    const path = `/conversations/${conversation.id}/messages`;
    const ids = [];
    for (const body of ["Private", "Hello", "Go away", "An insult", "Afterwards"])
      ids.push((await sender.send("POST", path, { body })).message.id);
    return { sender, reader, third, path, id: ids[3], report: `/messages/${ids[3]}/report` };
  }

  test("shows staff the message and the two before it, until it is dismissed", async () => {
    const { sender, reader, path, id, report } = await talk();
    await sender.relate("PUT", "block", reader);
    for (let round = 0; round < 2; round++) await reader.send("PUT", report, { reason: "Abuse" });
    const { items, pin } = await moderator.get("/message-reports");
    expect(items).toMatchObject([
      {
        value: {
          reporter: { id: reader.id },
          reason: "Abuse",
          message: { id },
          context: [{ excerpt: "Hello" }, { excerpt: "Go away" }],
        },
      },
    ]);
    expect(JSON.stringify(items)).not.toMatch(/Private|Afterwards/);
    expect((await moderator.call("GET", path)).status).toBe(404);
    expect((await toldTo(moderator))[0]).toMatchObject({
      kind: "message_report",
      count: 1,
      post: null,
      path: "/moderation/messages",
    });

    const decision = `/message-reports/${items[0].id}/decision`;
    for (let round = 0; round < 2; round++)
      await moderator.send("PUT", decision, { outcome: "dismissed" });
    expect((await moderator.get("/message-reports", { pin })).items).toMatchObject([
      { state: "gone" },
    ]);
    expect(
      (await refusalOf(admin, "PUT", decision, { outcome: "removed", reason: "No" })).code,
    ).toBe("conflict");
    expect((await refusalOf(reader, "PUT", report, { reason: "Again" })).detail).toBe(
      "reported_already",
    );
    expect(await toldTo(sender)).toEqual([]);
  });

  test("can end in the message's removal, which closes its other reports and is told to its author", async () => {
    const { sender, reader, third, path, report } = await talk();
    expect((await refusalOf(sender, "PUT", report, { reason: "Mine" })).code).toBe("forbidden");
    for (const by of [reader, third]) await by.send("PUT", report, { reason: "Abuse" });
    const [first] = await moderator.walk("/message-reports");
    await moderator.send("PUT", `/message-reports/${first}/decision`, {
      outcome: "removed",
      reason: "No insults",
    });

    expect(await moderator.walk("/message-reports")).toEqual([]);
    expect((await reader.get(path)).items.map(({ state }) => state).join()).toBe(
      "live,live,live,gone,live",
    );
    expect(await toldTo(sender)).toMatchObject([{ kind: "remove_message", reason: "No insults" }]);
  });

  test("removes for good a message that a purge had hidden", async () => {
    const { sender, reader, path, report } = await talk();
    await reader.send("PUT", report, { reason: "Abuse" });
    await moderator.send("PUT", `/users/${sender.handle}/purge`);
    const [{ id, message }] = await valuesOf(moderator, "/message-reports");
    expect(message.html).toContain("An insult");
    await moderator.send("PUT", `/message-reports/${id}/decision`, {
      outcome: "removed",
      reason: "No",
    });
    await moderator.send("DELETE", `/users/${sender.handle}/purge`);
    expect((await reader.get(path)).items.map(({ state }) => state).join()).toBe(
      "live,live,live,gone,live",
    );
  });

  test("is closed when the message's author is deleted", async () => {
    const { sender, reader, report } = await talk();
    await reader.send("PUT", report, { reason: "Abuse" });
    await admin.send("DELETE", `/users/${sender.handle}`);
    expect(await moderator.walk("/message-reports")).toEqual([]);
  });
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
