// What a site in use holds beside its content: its members' own state, and work that is still waiting.
import { issueTokens } from "@/lib/accounts/api-tokens";
import { getAccount } from "@/lib/accounts/find-account";
import { sendReminder } from "@/lib/delivery/notifications/send-reminders";
import type { Id } from "@/lib/platform/ids/id";
import { reportFailure } from "@/lib/platform/services/reports";
import { saveReports } from "@/lib/platform/services/save-reports";
import { actAs } from "../api";
import { outbox, toot } from "../archives";
import { toLines } from "../client";
import { makeThread } from "../content";
import { newDevice, storePasskey } from "../device";
import { codeSentTo, type Outside } from "../outside";
import { newKeys } from "../push-service";
import { runJobs, runLocalJobs } from "../site";
import { ageJobs } from "../slow-jobs";

/** The keys to the site, which must go on working. */
export interface Secrets {
  credentials: { handle: string; password: string };
  token: string;
  /** A post was sent under this Idempotency-Key. */
  repeat: { key: string; body: object; id: Id };
}

export const OLD_URL = "/viewtopic.php?t=7";
/** The tests put a server of their own in its place before any job calls it. */
const HOOK_URL = "https://hooks.example/dogear";
/** Nothing notifies its member, so no job calls it. */
const PUSH_URL = "https://push.example/kept";

/** Run it after `writeEverything`. Gives the routes that show what it wrote. */
export async function writeOwnState(
  inboxes: Outside["inboxes"],
): Promise<{ secrets: Secrets; paths: string[] }> {
  const [root, ada, bo] = [await actAs("root"), await actAs("ada"), await actAs("bo")];
  const credentials = { handle: "kept", password: "a password from long ago" };
  const [device, address] = [newDevice(), "kept@mail.example"];
  await device.send("POST", "/auth/sign-up", credentials);
  await device.send("POST", "/auth/codes", { address });
  await device.send("PUT", "/me/address", { address, code: await codeSentTo(inboxes, address) });
  const phone = newDevice();
  await phone.send("POST", "/auth/sign-up", { ...credentials, handle: "pushed" });
  await phone.send("PUT", "/me/push", { endpoint: PUSH_URL, keys: newKeys().keys });
  await newDevice().send("POST", "/auth/codes", { address: "new@mail.example" });
  await newDevice().send("POST", "/auth/qr");
  await root.send("POST", "/invitations", { expiresAt: null, note: "Kept" });
  await storePasskey(await getAccount("kept"));
  // A secret that is not confirmed leaves the password enough to sign in.
  await device.send("PUT", "/me/second-factor/secret");
  const [token = ""] = await issueTokens(["kept"]);
  await root.send("PATCH", "/site", { name: "Kept" });
  await root.send("POST", "/lab/timelines", {});
  await root.send("POST", "/lab/generators");
  await root.ingest([
    { type: "post", author: "ada", body: "Moved here", oldUrl: `https://old.example${OLD_URL}` },
  ]);

  const indexed = await ada.post({ body: "Indexed as it was first written" });
  const thread = await makeThread(root, 3, { forum: "general" });
  const { list } = await bo.get(thread.path);
  await bo.send("PUT", `/dog-ears/${list}`, { item: thread.ids[1], furthest: thread.ids[2] });
  await bo.send("PUT", `/threads/${thread.id}/watch`);
  await bo.send("PUT", `/forums/${thread.forum}/watch`);
  await ada.send("PUT", "/me/notifications/choices", { off: ["thread"], byMail: false });
  await ada.send("PUT", `/posts/${thread.ids[1]}/report`, { reason: "Off topic" });
  const [talk] = await bo.walk("/conversations");
  const [, message] = await bo.walk(`/conversations/${talk}/messages`);
  await bo.send("PUT", `/messages/${message}/report`, { reason: "Rude" });
  await bo.send("POST", "/views", { ids: thread.ids });
  await runJobs();
  await ada.send("PUT", "/me/notifications/read", { upTo: new Date() });

  const repeat = {
    key: "kept",
    body: { threadId: thread.id, body: "For @bo, @kept and 读者 #读书#" },
  };
  const sent = await ada.call("POST", "/posts", {
    body: repeat.body,
    headers: { "idempotency-key": repeat.key },
  });
  const { id } = (sent.body as { post: { id: Id } }).post;
  await ada.post({ threadId: thread.id, body: "::: warning Why\n| a |\n|---|\n| `b` |\n:::" });
  await bo.post({ threadId: thread.id, body: `> [@ada](/p/${id}):\n>\n> For\n\nThanks` });
  await ada.send("POST", `/threads/${thread.id}/read`);
  await bo.get("/home");
  await ada.post({ body: "For followers to pull" });
  await ada.send("PATCH", `/posts/${indexed}`, { body: "Edited after it was indexed" });
  const previewed = toLines([{ type: "post", author: "previewed", body: "Not imported yet" }]);
  await root.send("PUT", "/site/import?name=old.jsonl", previewed);
  await runJobs();
  await ageJobs(sendReminder, "1 day");
  await runJobs();
  reportFailure({ kind: "sms" }, new Error("No credit left"));
  await saveReports();
  // This leaves a mail waiting.
  await device.send("PUT", "/me/password", { password: credentials.password });

  const paths = [
    ..."/site /site/import /rules /message-reports /audit-log /me/badges /me/notifications /me/notifications/choices".split(
      " ",
    ),
    ...[`/dog-ears/${list}`, `/unread?threads=${thread.id}`, `/threads/${thread.id}/watch`],
    ...["/search?q=读者", "/tags/读书/posts", "/nearby?latitude=1.5&longitude=2"],
  ];
  return { secrets: { credentials, token, repeat: { ...repeat, id } }, paths };
}

/** Leaves something in every queue. */
export async function leaveWorkWaiting(): Promise<void> {
  const [root, kept, late] = [await actAs("root"), await actAs("kept"), await actAs("late")];
  await root.send("POST", "/webhooks", { url: HOOK_URL, events: ["post.published"] });
  const post = await kept.post({ body: "For the webhook" });
  await runLocalJobs();

  await root.send("PATCH", "/rules", { classifier: HOOK_URL });
  await late.post({ body: "For the classifier" });
  await kept.send("PUT", "/me/import", Buffer.from(outbox([toot(9, { to: [] })])));
  await late.send("PUT", `/posts/${post}/like`);
  await late.send("PUT", "/users/kept/follow");
}
