import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { forums } from "@/db/schema/forums";
import { getMember } from "@/lib/accounts/find-account";
import { SHARED_HANDLE } from "@/lib/accounts/shared-account";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { vacuum } from "@/lib/platform/postgres/vacuum";
import { DAY_MS } from "@/lib/platform/time";
import { signUp } from "@/lib/sign-in/sign-up";
import type { Progress } from "@/lib/transfer/import/import-records";
import { filesOf } from "@/lib/transfer/records/record";
import { storePictures } from "./art/store-pictures";
import { BUSY_PROFILES, DEMO_MEMBER } from "./authors";
import { demoSetting, type Demo } from "./demo";
import { generateDemo } from "./generate";
import { notifyMember } from "./member-notifications";
import { foldDogEars } from "./member-reading";
import { LONG_THREAD_REF } from "./script/long-thread";
import { writeDemo } from "./write-demo";

const SEED = 1000;
/** Older than the demo member's first post. */
const MEMBER_AGE = 4 * DAY_MS;

/** Fills an empty site, or finishes an interrupted fill. Returns false for any other site, and leaves it alone. */
export async function fillDemo(report: (progress: Progress) => void): Promise<boolean> {
  const demo = (await demoSetting.read()) ?? (await startDemo());
  if (!demo || demo.tour) return demo !== undefined;

  const records = [...generateDemo(SEED, demo.startedAt)];
  const drawing = storePictures(records.flatMap(filesOf).map(({ file }) => file));
  const postOf = await writeDemo(records, drawing, report);
  await vacuum();

  const member = await getMember(SHARED_HANDLE);
  await foldDogEars(member, postOf);
  await notifyMember(member.id, { records, postOf, now: demo.startedAt });

  const tour = { threadId: postOf(LONG_THREAD_REF).id, profiles: BUSY_PROFILES };
  await demoSetting.write({ ...demo, tour });
  return true;
}

function startDemo(): Promise<Demo | undefined> {
  return transaction(async () => {
    if (!(await isEmpty())) return undefined;
    const password = randomBytes(24).toString("base64url");
    const demo = await demoSetting.keep({ startedAt: Date.now(), password });
    // If the stored password is not ours, another process started the demo first.
    if (demo.password !== password) return demo;
    await signUp({ handle: SHARED_HANDLE, name: DEMO_MEMBER.name, password });
    const createdAt = new Date(demo.startedAt - MEMBER_AGE);
    await tx().update(accounts).set({ createdAt }).where(eq(accounts.handle, SHARED_HANDLE));
    return demo;
  });
}

async function isEmpty(): Promise<boolean> {
  const someAccount = await db().select({ id: accounts.id }).from(accounts).limit(1);
  const someForum = await db().select({ id: forums.id }).from(forums).limit(1);
  return someAccount.length + someForum.length === 0;
}
