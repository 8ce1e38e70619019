// Second factors, passkeys, mail about them, invitations, and the staff's list of members.
import { randomInt, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { sendSecurityMail } from "@/lib/sign-in/security-mail";
import { sweepSignIns } from "@/lib/sign-in/sweep";
import { exportSite } from "@/lib/transfer/export/export-site";
import { actAs, anonymous, ORIGIN, router } from "@/test/api";
import { appCode, newPasskey } from "@/test/authenticators";
import { createClient } from "@/test/client";
import { makeThread, times, uniqueName } from "@/test/content";
import { age, deviceOf, newDevice } from "@/test/device";
import { newPerson } from "@/test/home";
import { codeSentTo, otherThan, receivedBy, startOutside } from "@/test/outside";
import { hasMailpit } from "@/test/programs";
import { freePort } from "@/test/servers";
import { configure, findFaults, setUpSite } from "@/test/site";
import { ageJobs, runSlowJobs } from "@/test/slow-jobs";

let outside, admin, moderator;
beforeAll(async () => void (outside = await startOutside()));
afterAll(() => outside.stop());
setUpSite({ settings: () => outside.settings });
beforeAll(async () => {
  [admin, moderator] = [await actAs("root", "admin"), await actAs("mod", "moderator")];
});

const PASSWORD = "correct horse";
const newEmail = () => `${uniqueName("to")}@mail.example`;
const newPhone = () => `+4477${randomInt(1e8, 1e9)}`;
const post = (client, path, body) => client.call("POST", path, { body });
/** The refusal's detail, or else the status. */
const outcomeOf = async (answer) => (await answer).body?.error?.detail ?? (await answer).status;
const signIn = (device, handle, password = PASSWORD) =>
  outcomeOf(post(device, "/auth/sign-in", { handle, password }));
const giveCode = (device, code) => outcomeOf(post(device, "/auth/second-factor", { code }));

async function proofOf(address) {
  await anonymous.send("POST", "/auth/codes", { address });
  return { address, code: await codeSentTo(outside.inboxes, address) };
}

/** A member with a password, an address and a signed-in device. */
async function newMember(address = newPhone()) {
  const person = await newPerson();
  const device = await deviceOf(person);
  await device.send("PUT", "/me/password", { password: PASSWORD });
  await device.send("PUT", "/me/address", await proofOf(address));
  return { ...person, device, address };
}

async function withSecondFactor(member) {
  const { secret } = await member.device.send("PUT", "/me/second-factor/secret");
  const { recoveryCodes } = await member.device.send("PUT", "/me/second-factor", {
    code: appCode(secret),
  });
  return { ...member, secret, recoveryCodes };
}

/** Gives where the provider's callback sends the browser. */
async function throughProvider(device, sub, [method, path] = ["POST", "/auth/providers/acme"]) {
  const { url } = await device.send(method, path);
  const as = new URLSearchParams({ as: JSON.stringify({ sub }) });
  const back = (await fetch(`${url}&${as}`, { redirect: "manual" })).headers.get("location");
  return (await device.call("GET", back.split("/api/v1")[1])).headers.get("location");
}

describe("a password", () => {
  test("takes the handle as people type it, or a verified address", async () => {
    const { handle, address } = await newMember();
    for (const typed of [
      `@${handle}`,
      `${handle} `,
      ` ＠${handle.toUpperCase()}`,
      address.replace("+44", "+44 "),
    ])
      expect(await signIn(newDevice(), typed), typed).toBe(200);
    expect(await signIn(newDevice(), address, "wrong")).toBe(401);
    expect(await signIn(newDevice(), newEmail())).toBe(401);
    expect(await signIn(newDevice(), "no handle")).toBe(400);
  });

  test("takes an e-mail address only once it is verified", async () => {
    const [{ id }, email] = [await newMember(), newEmail()];
    const give = (isVerified) =>
      rows(sql`update auth_users set email = ${email}, email_verified = ${isVerified}
        where id = (select user_id from accounts where id = ${id})`);
    await give(false);
    expect(await signIn(newDevice(), email)).toBe(401);
    await give(true);
    expect(await signIn(newDevice(), ` ${email.toUpperCase()}`)).toBe(200);
  });
});

test("a site offers codes only for the addresses that it can send to, and passkeys only at a host name", async () => {
  const waysWith = (changes) => (configure(changes), anonymous.get("/auth/ways"));
  expect(await waysWith({ mail: undefined })).toMatchObject({ codes: ["phone"], passkeys: false });
  expect(await outcomeOf(post(anonymous, "/auth/passkey-challenge"))).toBe("no_passkeys");
  expect(await waysWith({ sms: undefined, url: "http://site.example" })).toMatchObject({
    codes: [],
    passkeys: false,
  });
  expect((await waysWith({ url: "https://site.example" })).passkeys).toBe(true);
});

describe("a second factor", () => {
  test("is off until a code confirms it, and then signs out the other devices", async () => {
    const ada = await newMember();
    const { secret, uri } = await ada.device.send("PUT", "/me/second-factor/secret");
    expect(uri).toBe(`otpauth://totp/Dogear:${ada.handle}?secret=${secret}&issuer=Dogear`);
    const other = newDevice();
    expect(await signIn(other, ada.handle)).toBe(200);
    const turnOn = (code) => ada.device.call("PUT", "/me/second-factor", { body: { code } });
    expect(await outcomeOf(turnOn(otherThan(appCode(secret))))).toBe("code_wrong");
    expect(new Set((await turnOn(appCode(secret))).body.recoveryCodes).size).toBe(10);

    expect([await ada.device.whoAmI(), await other.whoAmI()]).toEqual([ada.handle, undefined]);
    expect((await ada.device.get("/me/devices")).devices).toHaveLength(1);
    expect(await outcomeOf(ada.device.call("PUT", "/me/second-factor/secret"))).toBe(
      "second_factor_on",
    );
    await ada.device.send("DELETE", "/me/second-factor");
    expect(await signIn(other, ada.handle)).toBe(200);
  });

  test("stands between a session and a password, a code or a provider", async () => {
    const [ada, sub] = [await withSecondFactor(await newMember()), randomUUID()];
    await throughProvider(ada.device, sub, ["PUT", "/me/providers/acme"]);
    const ways = [
      [(device) => signIn(device, ada.handle), "second_factor"],
      [
        async (device) => outcomeOf(post(device, "/auth/sign-in/code", await proofOf(ada.address))),
        "second_factor",
      ],
      [
        (device) => throughProvider(device, sub),
        "/sign-in/second-factor?next=%2Fwelcome%3Fnext%3D%252F",
      ],
    ];
    for (const [at, [enter, answer]] of ways.entries()) {
      const device = newDevice();
      expect(await enter(device)).toBe(answer);
      expect(await device.whoAmI()).toBeUndefined();
      expect((await ada.device.get("/me/devices")).devices).toHaveLength(1 + at);
      expect(await giveCode(device, ada.recoveryCodes[at])).toBe(200);
      expect(await device.whoAmI()).toBe(ada.handle);
    }
  });

  test("holds back a password reset, which changes nothing until it is given", async () => {
    const [ada, device] = [await withSecondFactor(await newMember()), newDevice()];
    const body = { ...(await proofOf(ada.address)), password: "a new password" };
    expect(await outcomeOf(post(device, "/auth/password-reset", body))).toBe("second_factor");
    const thief = newDevice();
    expect([await signIn(thief, ada.handle), await ada.device.whoAmI()]).toEqual([
      "second_factor",
      ada.handle,
    ]);

    expect(await giveCode(device, appCode(ada.secret))).toBe(200);
    expect([await device.whoAmI(), await ada.device.whoAmI()]).toEqual([ada.handle, undefined]);
    expect((await ada.call("GET", "/me")).status).toBe(401);
    expect(await giveCode(thief, ada.recoveryCodes[0])).toBe("sign_in_lapsed");
    expect(await signIn(newDevice(), ada.handle, body.password)).toBe("second_factor");
  });

  test("voids a claim link, and is not asked for after a QR code", async () => {
    const person = await newPerson();
    const { url } = await admin.send("POST", `/users/${person.handle}/claim-link`);
    const { device } = await withSecondFactor({ device: await deviceOf(person) });
    const token = new URL(url).searchParams.get("token");
    expect(await outcomeOf(post(newDevice(), "/auth/claim", { token, password: PASSWORD }))).toBe(
      403,
    );

    const desktop = newDevice();
    const { code, secret } = await desktop.send("POST", "/auth/qr");
    await device.send("PUT", `/auth/qr/${code}/scan`);
    await device.send("PUT", `/auth/qr/${code}/decision`, { outcome: "confirmed" });
    await desktop.send("POST", `/auth/qr/${code}/redeem`, { secret });
    expect(await desktop.whoAmI()).toBe(person.handle);
  });

  test("takes each code once, and only the codes of whoever is signing in", async () => {
    const [ada, bo] = [
      await withSecondFactor(await newMember()),
      await withSecondFactor(await newMember()),
    ];
    const [first, second, code] = [newDevice(), newDevice(), appCode(ada.secret)];
    expect(await giveCode(first, code)).toBe("sign_in_lapsed");
    for (const device of [first, second, bo.device]) await signIn(device, ada.handle);
    expect([await giveCode(first, code), await giveCode(second, code)]).toEqual([
      200,
      "code_wrong",
    ]);
    expect(await giveCode(bo.device, appCode(bo.secret))).toBe("code_wrong");

    const [used, replaced] = ada.recoveryCodes;
    expect(await giveCode(second, ` ${used.toUpperCase().replace("-", " ")}`)).toBe(200);
    expect(await giveCode(bo.device, used)).toBe("code_wrong");
    expect(await first.get("/me/second-factor")).toEqual({ isOn: true, recoveryCodesLeft: 9 });
    const { recoveryCodes } = await first.send("PUT", "/me/second-factor/recovery-codes");
    expect(await giveCode(bo.device, replaced)).toBe("code_wrong");
    expect(await giveCode(bo.device, recoveryCodes[0])).toBe(200);
    expect(await bo.device.whoAmI()).toBe(ada.handle);
  });

  test("allows five guesses for a sign-in, ten in a row for an account, and ten minutes", async () => {
    const [ada, device] = [await withSecondFactor(await newMember()), newDevice()];
    await signIn(device, ada.handle);
    await age("auth_verifications", "expires_at", "10 minutes");
    expect(await giveCode(device, appCode(ada.secret))).toBe("sign_in_lapsed");
    for (const afterFive of ["sign_in_lapsed", 429]) {
      await signIn(device, ada.handle);
      for (let guess = 0; guess < 5; guess++)
        expect(await giveCode(device, "aaaaa-aaaaa")).toBe("code_wrong");
      expect(await giveCode(device, appCode(ada.secret))).toBe(afterFive);
    }
  });

  test("outlives a change of the site's secret", async () => {
    const [ada, device, { secret }] = [
      await withSecondFactor(await newMember()),
      newDevice(),
      runtime(),
    ];
    onTestFinished(() => void (runtime().secret = secret));
    runtime().secret = randomUUID();
    configure({});
    await signIn(device, ada.handle);
    expect(await giveCode(device, appCode(ada.secret))).toBe(200);
  });

  test("can be turned off by an admin, but not their own", async () => {
    const ada = await withSecondFactor(await newMember());
    await admin.send("DELETE", `/users/${ada.handle}/second-factor`);
    expect(await signIn(newDevice(), ada.handle)).toBe(200);
    expect((await admin.get("/audit-log")).items[0].value.action).toBe("reset_second_factor");
    expect(await outcomeOf(admin.call("DELETE", "/users/root/second-factor"))).toBe(403);
  });

  test("once required, leaves staff without it a member's rights in a browser, and their API tokens as they were", async () => {
    const [ada, theirs] = [await newMember(), await (await newPerson()).post({})];
    await admin.send("PUT", `/users/${ada.handle}/role`, { role: "moderator" });
    expect((await ada.device.get("/me")).account.role).toBe("moderator");
    const thread = await makeThread(admin, 0);
    const staff = ["staff"];
    await admin.send("POST", "/forums", {
      slug: "staff-room",
      access: { read: staff, reply: staff, start: staff },
    });
    await admin.send("PATCH", "/sign-in-rules", { staffNeedSecondFactor: true });
    onTestFinished(() => admin.send("PATCH", "/sign-in-rules", { staffNeedSecondFactor: false }));

    expect((await ada.device.get("/me")).account).toMatchObject({
      role: "member",
      needsSecondFactor: true,
    });
    const short = createClient(ORIGIN, (await ada.device.get("/auth/token")).token, router);
    for (const client of [ada.device, short]) {
      expect(await outcomeOf(client.call("GET", "/reviews"))).toBe("needs_second_factor");
      expect((await client.call("DELETE", `/posts/${theirs}`)).status).toBe(403);
    }
    expect(await outcomeOf(post(ada.device, "/me/tokens", { name: "A" }))).toBe(
      "needs_second_factor",
    );
    expect(await outcomeOf(ada.call("GET", "/reviews"))).toBe(200);
    const lock = (client) =>
      outcomeOf(client.call("PATCH", `/threads/${thread.id}`, { body: { locked: true } }));
    const reply = (client) => outcomeOf(post(client, "/posts", { threadId: thread.id, body: "A" }));
    expect([await lock(ada.device), await lock(ada)]).toEqual(["needs_second_factor", 200]);
    expect([await reply(ada.device), await reply(ada)]).toEqual(["locked", "locked"]);
    expect(await outcomeOf(ada.device.call("GET", "/forums/staff-room"))).toBe(404);

    await withSecondFactor(ada);
    expect(await outcomeOf(ada.device.call("GET", "/forums/staff-room"))).toBe(200);
    expect(await outcomeOf(ada.device.call("GET", "/reviews"))).toBe(200);
    await ada.device.send("DELETE", "/me/second-factor");
    expect((await ada.device.get("/me")).account.role).toBe("member");
  });
});

test("an export carries the requirement of a second factor", async () => {
  const choose = (staffNeedSecondFactor) =>
    admin.send("PATCH", "/sign-in-rules", { staffNeedSecondFactor });
  onTestFinished(() => choose(false));
  await choose(true);
  const [record] = (await text(exportSite())).split("\n");
  await choose(false);
  await admin.ingest([JSON.parse(record)]);
  expect((await admin.get("/sign-in-rules")).rules.staffNeedSecondFactor).toBe(true);
});

describe("a passkey", () => {
  const SITE = "http://localhost:3000";
  async function add(device, passkey = newPasskey(SITE)) {
    const { options } = await device.send("PUT", "/me/passkey-challenge");
    const { id } = await device.send("POST", "/me/passkeys", {
      name: "Phone",
      credential: passkey.create(options),
    });
    return { ...passkey, id, options };
  }
  async function use(device, passkey, changes) {
    const { options } = await device.send("POST", "/auth/passkey-challenge");
    const credential = passkey.get({ ...options, ...changes });
    return outcomeOf(post(device, "/auth/sign-in/passkey", { credential }));
  }

  test("signs in with no second factor, but only if it is unlocked, for this site and for its challenge", async () => {
    configure({ url: SITE });
    const [ada, device] = [await withSecondFactor(await newMember()), newDevice()];
    const passkey = await add(ada.device);
    expect(passkey.options).toMatchObject({ user: { name: ada.handle }, rp: { id: "localhost" } });
    for (const wrong of [
      { isUnlocked: false },
      { origin: "https://other.example" },
      { challenge: "old" },
    ])
      expect(await use(device, passkey, wrong)).toBe("passkey_refused");
    expect(await use(device, newPasskey(SITE))).toBe("passkey_refused");
    expect(await device.whoAmI()).toBeUndefined();

    expect([await use(device, passkey), await device.whoAmI()]).toEqual([200, ada.handle]);
    expect((await device.get("/me/passkeys")).passkeys).toMatchObject([
      { name: "Phone", usedAt: expect.any(String) },
    ]);
    await device.send("DELETE", `/me/passkeys/${passkey.id}`);
    expect(await use(newDevice(), passkey)).toBe("passkey_refused");
  });

  test("counts as a way to sign in, and goes with its account", async () => {
    configure({ url: SITE });
    const ada = await newMember();
    const passkey = await add(ada.device);
    for (const name of ["password", "phone"])
      await ada.device.send("DELETE", `/me/methods/${name}`);
    expect(await outcomeOf(ada.device.call("DELETE", `/me/passkeys/${passkey.id}`))).toBe(
      "last_method",
    );
    expect(await outcomeOf(post(admin, `/users/${ada.handle}/claim-link`))).toBe("claimed");
    await admin.send("DELETE", `/users/${ada.handle}`);
    expect(await use(newDevice(), passkey)).toBe("passkey_refused");
  });
});

describe.skipIf(!hasMailpit)("mail about a change", () => {
  async function subjectsAt(address) {
    await runSlowJobs([sendSecurityMail]);
    const subjects = (await receivedBy(outside.inboxes, address)).map(({ subject }) => subject);
    return subjects
      .filter((it) => !/^\d/.test(it))
      .map((it) => it.replace(" · Dogear", ""))
      .sort();
  }

  test("goes to the address that the account had until then", async () => {
    const [ada, later] = [await newMember(newEmail()), newEmail()];
    await ada.device.send("PUT", "/me/password", { password: "a new password" });
    await ada.device.send("PUT", "/me/address", await proofOf(newPhone()));
    await throughProvider(ada.device, randomUUID(), ["PUT", "/me/providers/acme"]);
    await ada.device.send("PUT", "/me/address", await proofOf(later));
    await ada.device.send("POST", "/auth/password-reset", {
      ...(await proofOf(later)),
      password: PASSWORD,
    });
    await withSecondFactor(ada);
    await ada.device.send("DELETE", "/me/methods/email");

    expect(await subjectsAt(ada.address)).toEqual([
      "A provider was linked to your account",
      "Your e-mail address was changed",
      "Your password was changed",
      "Your phone number was changed",
    ]);
    expect(await subjectsAt(later)).toEqual([
      "Your e-mail address was removed",
      "Your password was reset",
      "Your second factor was turned on",
    ]);
    expect((await receivedBy(outside.inboxes, later))[0].text).toContain(
      `@${ada.handle} on Dogear`,
    );
  });

  test("waits for a mail server that is down, and holds up no change", async () => {
    const ada = await newMember(newEmail());
    const restore = configure({
      mail: { ...runtime().config.mail, url: `smtp://127.0.0.1:${await freePort()}` },
    });
    await ada.device.send("DELETE", "/me/methods/password");
    expect(await subjectsAt(ada.address)).toEqual([]);
    restore();
    await ageJobs(sendSecurityMail, "10 minutes");
    expect(await subjectsAt(ada.address)).toEqual(["Your password was removed"]);
    expect(await rows(sql`select from security_mails`)).toEqual([]);
  });

  test("is given up after three days", async () => {
    const ada = await newMember(newEmail());
    await ada.device.send("DELETE", "/me/methods/password");
    await age("security_mails", "created_at", "3 days 1 minute");
    await sweepSignIns.run();
    expect(await subjectsAt(ada.address)).toEqual([]);
  });
});

describe("an invitation", () => {
  async function invite(fields, inviter = admin) {
    const { invitation } = await inviter.send("POST", "/invitations", fields);
    return { ...invitation, code: invitation.url.split("/").at(-1) };
  }
  const signUp = (invitation, handle = uniqueName("new")) =>
    post(newDevice(), "/auth/sign-up", { handle, password: PASSWORD, invitation });
  const listed = async ({ id }, viewer = admin) =>
    (await viewer.get("/invitations", { around: id, limit: 1 })).items[0].value;
  const newGroup = async () =>
    (await admin.send("POST", "/groups", { slug: uniqueName("g") })).group.slug;
  const handlesIn = async (group) =>
    (await admin.get(`/groups/${group}/members`)).items.map(({ value }) => value.handle).sort();
  async function chooseSignUp(signUp) {
    await admin.send("PATCH", "/site", { signUp });
    onTestFinished(() => admin.send("PATCH", "/site", { signUp: "open" }));
  }

  test.for(["closed", "approval"])(
    "admits by password, code and provider where sign-up is %s, into its group",
    async (mode) => {
      await chooseSignUp(mode);
      const group = await newGroup();
      const { code: invitation } = await invite({ maxUses: 3, group });
      expect((await anonymous.get(`/auth/invitations/${invitation}`)).invitation).toMatchObject({
        inviter: { handle: "root" },
        group: { slug: group },
      });
      const [byCode, byProvider] = [newDevice(), newDevice()];
      await byCode.send("POST", "/auth/sign-in/code", {
        ...(await proofOf(newPhone())),
        invitation,
      });
      await throughProvider(byProvider, randomUUID());
      const join = (device) =>
        post(device, "/auth/join", { handle: uniqueName("new"), invitation });
      const joined = [await signUp(invitation), await join(byCode), await join(byProvider)].map(
        ({ body }) => body.account,
      );

      expect(joined.map(({ status }) => status)).toEqual(["active", "active", "active"]);
      expect(await handlesIn(group)).toEqual(joined.map(({ handle }) => handle).sort());
      expect(await outcomeOf(signUp(invitation))).toBe("invitation_over");
    },
  );

  test("is used exactly as often as it allows, and a failed sign-up takes no use", async () => {
    await chooseSignUp("closed");
    const invitation = await invite({ maxUses: 3 }, moderator);
    expect(await outcomeOf(signUp(invitation.code, "root"))).toBe(409);
    const outcomes = await Promise.all(times(7, () => outcomeOf(signUp(invitation.code))));
    expect(outcomes.sort()).toEqual([201, 201, 201, ...times(4, () => "invitation_over")]);
    expect(await listed(invitation)).toMatchObject({ uses: 3, status: "used_up", url: null });
  });

  test("ends when it expires or is revoked, or when its maker loses their role, and is forgotten later", async () => {
    const leaver = await actAs("leaver", "moderator");
    const [expired, revoked, orphan] = [
      await invite({}),
      await invite({ expiresAt: null }),
      await invite({ expiresAt: null }, leaver),
    ];
    const lasting = await invite({ expiresAt: null, maxUses: null });
    await age("invitations", "expires_at", "7 days");
    await moderator.send("DELETE", `/invitations/${revoked.id}`);
    await admin.send("PUT", "/users/leaver/role", { role: "member" });
    for (const [invitation, status] of [
      [expired, "expired"],
      [revoked, "revoked"],
      [orphan, "revoked"],
    ]) {
      expect((await listed(invitation)).status).toBe(status);
      expect(await outcomeOf(signUp(invitation.code))).toBe("invitation_over");
      expect(await outcomeOf(anonymous.call("GET", `/auth/invitations/${invitation.code}`))).toBe(
        404,
      );
    }

    for (const column of ["expires_at", "ended_at"]) await age("invitations", column, "31 days");
    await sweepSignIns.run();
    expect(await admin.walk("/invitations")).toEqual([lasting.id]);
  });

  test("has a group only from an admin, and then shows its link to no moderator", async () => {
    const group = await newGroup();
    expect(await outcomeOf(post(moderator, "/invitations", { group }))).toBe(403);
    for (const body of [
      { group: "staff" },
      { group: "none" },
      { maxUses: 0 },
      { expiresAt: "2020-01-01T00:00:00Z" },
    ])
      expect((await post(admin, "/invitations", body)).body.error.message).toMatch(
        `${Object.keys(body)[0]}: `,
      );
    const invitation = await invite({ group });
    expect(await listed(invitation, moderator)).toMatchObject({ status: "open", url: null });
    await admin.send("DELETE", `/groups/${group}`);
    expect(await listed(invitation)).toMatchObject({ status: "open", group: null });
  });

  test("approves an account that is waiting and adds it to its group, for one use", async () => {
    await chooseSignUp("approval");
    const [group, { account }] = [await newGroup(), (await signUp()).body];
    const [invitation, device] = [await invite({ group, maxUses: 5 }), await deviceOf(account)];
    await Promise.all(times(2, () => device.send("PUT", `/auth/invitations/${invitation.code}`)));
    expect((await device.get("/me")).account.status).toBe("active");
    expect([await handlesIn(group), (await listed(invitation)).uses]).toEqual([
      [account.handle],
      1,
    ]);
    expect((await findFaults()).filter((it) => /invitations|group|roster/.test(it))).toEqual([]);
  });
});

test("staff find members by handle, name, role and status, and only an admin by address", async () => {
  await admin.ingest([
    ...times(5, (n) => ({
      type: "account",
      handle: `Wren_${n}`,
      createdAt: `2020-01-0${n + 1}T00:00:00Z`,
    })),
    { type: "account", handle: "li", name: "李小龙 100%", status: "suspended" },
  ]);
  const { handle, address } = await newMember();
  const find = async (params, viewer = moderator) =>
    (await viewer.get("/members", params)).items.map(({ value }) => value.handle);

  const first = await moderator.get("/members", { q: "@wren", limit: 3 });
  await admin.send("DELETE", "/users/Wren_4");
  expect(first.items.map(({ value }) => value.handle)).toEqual(["Wren_4", "Wren_3", "Wren_2"]);
  expect(await find({ q: "@wren", cursor: first.next })).toEqual(["Wren_1", "Wren_0"]);
  for (const params of [{ q: "小龙" }, { q: "%" }, { status: "suspended" }])
    expect(await find(params)).toEqual(["li"]);
  expect(await find({ role: "admin" })).toEqual(["root"]);
  expect([await find({ q: address }), await find({ q: address }, admin)]).toEqual([[], [handle]]);
  expect((await moderator.get("/members", { limit: 1 })).items[0].value).toMatchObject({
    handle,
    seenAt: expect.any(String),
    hasSecondFactor: false,
  });
});
