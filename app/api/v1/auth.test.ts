import { describe, expect, test } from "vitest";
import { offerAdminLink } from "@/lib/accounts/admin-link";
import { actAs, anonymous } from "@/test/api";
import { times, uniqueName } from "@/test/content";
import { setUpSite } from "@/test/site";

setUpSite();

const { call } = anonymous;
const password = "correct horse";
const cookieOf = ({ headers }) => ({
  cookie: headers
    .getSetCookie()
    .map((it) => it.split(";")[0])
    .join("; "),
});
const signUp = (handle, more) =>
  call("POST", "/auth/sign-up", { body: { handle, password, ...more } });
const signIn = (handle, more) =>
  call("POST", "/auth/sign-in", { body: { handle, password, ...more } });

describe("signing up", () => {
  test("signs in by a cookie that scripts cannot read", async () => {
    const answer = await signUp("A", { name: "阿达" });
    expect(answer.status).toBe(201);
    expect(answer.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    const me = await call("GET", "/me", { headers: cookieOf(answer) });
    expect(me.body.account).toMatchObject({ handle: "A", name: "阿达", role: "member" });
  });

  test("gives a handle to one of many who ask at once, whatever its case", async () => {
    const answers = await Promise.all(times(4, (n) => signUp(n % 2 ? "Twin" : "tWIN")));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  });

  test("cannot take over an account that has no password", async () => {
    await actAs("imported");
    expect((await signUp("Imported")).status).toBe(409);
    expect((await signIn("imported")).status).toBe(401);
  });

  test.for([
    [{ handle: "no spaces" }, "handle:"],
    [{ handle: "x".repeat(31) }, "handle:"],
    [{ password: "short" }, "password:"],
    [{ name: "a\0" }, "name:"],
    [{ role: "admin" }, "role"],
  ])("with %j is refused, and leaves the handle free", async ([fields, words]) => {
    const handle = uniqueName("new");
    expect((await signUp(handle, fields)).body.error).toEqual({
      code: "invalid_request",
      message: expect.stringContaining(words),
    });
    expect((await call("GET", `/users/${handle}`)).status).toBe(404);
  });
});

describe("signing in", () => {
  test("takes the handle in any case, and signing out ends that session alone", async () => {
    const first = cookieOf(await signUp("Grace"));
    const second = cookieOf(await signIn("gRACE"));
    expect((await call("POST", "/auth/sign-out", { headers: first })).status).toBe(204);
    expect((await call("GET", "/me", { headers: first })).status).toBe(401);
    expect((await call("GET", "/me", { headers: second })).status).toBe(200);
  });

  test("answers alike for a wrong password and an unknown handle", async () => {
    await signUp("known");
    const [wrong, unknown] = [
      await signIn("known", { password: "not the one" }),
      await signIn("unknown"),
    ];
    expect(wrong.status).toBe(401);
    expect(unknown.body).toEqual(wrong.body);
  });

  test("as the demo member is not offered on a site that is no demo", async () => {
    await signUp("demo");
    expect((await call("POST", "/auth/demo")).status).toBe(404);
  });
});

test("a wrong token is refused, even where none is needed", async () => {
  const { status, body } = await call("GET", "/forums", {
    headers: { authorization: "Bearer nonsense" },
  });
  expect([status, body.error.code]).toEqual([401, "unauthenticated"]);
});

test("another site's page cannot write with the reader's cookie", async () => {
  const cookie = cookieOf(await signUp("victim"));
  const postFrom = async (origin) =>
    (await call("POST", "/posts", { body: { body: "x" }, headers: { ...cookie, origin } })).status;
  expect([await postFrom("https://other.example"), await postFrom("null")]).toEqual([403, 403]);
  expect(await postFrom("http://127.0.0.1:3000")).toBe(201);
});

test("the admin link makes one admin, and a wrong guess does not use it up", async () => {
  const token = new URL(await offerAdminLink()).searchParams.get("token");
  const [first, second] = [await actAs("first"), await actAs("second")];
  const redeem = (client, token) => client.call("POST", "/auth/admin-link", { body: { token } });

  expect((await redeem(second, "guess")).status).toBe(403);
  expect((await redeem(first, token)).status).toBe(200);
  expect((await first.get("/me")).account.role).toBe("admin");
  expect((await redeem(second, token)).status).toBe(403);
  expect(await offerAdminLink()).toBeUndefined();
});
