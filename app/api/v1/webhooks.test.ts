import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/platform/postgres";
import { callWebhooks } from "@/lib/webhooks/deliver";
import { actAs } from "@/test/api";
import { serve } from "@/test/servers";
import { runJobs, setUpSite } from "@/test/site";

setUpSite({ redis: false });

let admin;
beforeAll(async () => {
  admin = await actAs("root", "admin");
});

async function addReceiver(events, answer = (response) => response.end()) {
  const calls = [];
  const server = await serve(async (request, response) => {
    calls.push({ url: request.url, headers: request.headers, body: await text(request) });
    answer(response, calls.length);
  });
  const { webhook } = await admin.send("POST", "/webhooks", { url: `${server.url}/hook`, events });
  onTestFinished(() => admin.send("DELETE", `/webhooks/${webhook.id}`).then(server.stop));
  const state = async () =>
    (await admin.get("/webhooks")).webhooks.find(({ id }) => id === webhook.id);
  return { calls, state, secret: webhook.secret };
}

async function deliver() {
  await runJobs();
  await db().execute(sql`update webhook_calls set due_at = now() - interval '1 second'`);
  await Promise.all([callWebhooks.run(), callWebhooks.run()]);
}

test("each change is one signed call, which holds no text, and a draft is none", async () => {
  const [all, some] = [await addReceiver(), await addReceiver(["post.removed"])];
  const id = await admin.post({ body: "Words", draft: true });
  const steps = [
    ["PATCH", "", { body: "Other words" }],
    ["POST", "/submit"],
    ["PUT", "/like"],
    ["PATCH", "", { body: "Third words" }],
    ["DELETE", ""],
    ["POST", "/restore"],
  ];
  for (const [method, path, body] of steps) {
    await admin.send(method, `/posts/${id}${path}`, body);
    await deliver();
  }

  const types = ["post.published", "post.edited", "post.removed", "post.restored"];
  expect(all.calls.map(({ body }) => JSON.parse(body))).toEqual(
    types.map((type) => ({ type, timestamp: expect.stringMatching(/Z$/), data: { ids: [id] } })),
  );
  expect(some.calls).toHaveLength(1);

  const [{ headers, body }] = some.calls;
  const hmac = createHmac("sha256", Buffer.from(some.secret.replace("whsec_", ""), "base64"));
  const signed = hmac.update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`);
  expect(headers["webhook-signature"]).toBe(`v1,${signed.digest("base64")}`);
});

test("a call that fails is made again later under the same id, and follows no redirect", async () => {
  const { calls, state } = await addReceiver(undefined, (response, count) =>
    response.writeHead([500, 307, 204][count - 1], { location: "/elsewhere" }).end(),
  );
  await admin.post({});
  await deliver();
  await callWebhooks.run();
  expect([calls.length, await state()]).toMatchObject([1, { waiting: 1, problem: "HTTP 500" }]);

  for (let round = 0; round < 3; round++) await deliver();
  expect(calls.map(({ url, headers }) => url + headers["webhook-id"])).toEqual(
    Array(3).fill(`/hook${calls[0].headers["webhook-id"]}`),
  );
  expect(await state()).toMatchObject({ waiting: 0, dropped: 0, problem: null });
});

test("a call that never succeeds is given up and counted", async () => {
  const { state } = await addReceiver(undefined, (response) => response.destroy());
  await admin.post({});
  await deliver();
  await db().execute(sql`update webhook_calls set attempts = 31`);
  await deliver();
  expect(await state()).toMatchObject({ waiting: 0, dropped: 1, problem: expect.any(String) });
});
