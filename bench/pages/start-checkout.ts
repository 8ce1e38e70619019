import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { createClient } from "@/test/client";
import type { Settings } from "@/test/dogear";
import { freePort } from "@/test/servers";
import type { Bench } from "../suite";
import { importThread } from "../thread/import";
import { startProbed, type Subject } from "./server";

interface Checkout {
  name: string;
  folder: string;
  /** Of an empty site. */
  settings: Settings;
}

export interface Viewers {
  visitor: Subject;
  member: Subject;
}

/** Imports and serves the long thread with a checkout's own build, since its schema may differ. */
export async function startCheckout(
  { name, folder, settings }: Checkout,
  replies: number,
  defer: Bench["defer"],
): Promise<Viewers> {
  const command = join(folder, "bin/dogear.js");
  await importThread(replies, settings, command);

  const PORT = String(await freePort());
  const origin = `http://127.0.0.1:${PORT}`;
  const cpuMilliseconds = await startProbed([command, "start"], { ...settings, PORT }, defer);
  const [threadId = ""] = await createClient(origin).walk("/forums/bench/threads");
  const urlOf = (page: number): string => `${origin}/t/${threadId}?page=${page}`;
  return {
    visitor: { name: `${name}, visitor`, urlOf, cpuMilliseconds, cookies: [] },
    member: { name: `${name}, signed in`, urlOf, cpuMilliseconds, cookies: await signUp(origin) },
  };
}

async function signUp(origin: string): Promise<Subject["cookies"]> {
  const { status, headers, body } = await createClient(origin).call("POST", "/auth/sign-up", {
    body: { handle: "reader", password: randomUUID() },
    headers: { origin },
  });
  const cookies = headers.getSetCookie().map((cookie) => {
    const [, name = "", value = ""] = /^(.*?)=([^;]*)/.exec(cookie) ?? [];
    return { name, value };
  });
  if (cookies.length === 0) throw new Error(`Signing up gave ${status}: ${JSON.stringify(body)}`);
  return cookies;
}
