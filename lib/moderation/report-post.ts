import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { reports } from "@/db/schema/moderation";
import { canAnswer, isAuthor } from "@/lib/access/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { lockPost } from "@/lib/content/posts/post";
import { visibleTo } from "@/lib/content/posts/visible-to";
import type { Id } from "@/lib/platform/ids/id";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { reviewIfReported } from "@/lib/publishing/reviews/second-look";
import { reasonSchema } from "./reason";
import { tellStaff } from "./tell-staff";

export const reportSchema = z.strictObject({ reason: reasonSchema.describe("Only staff see it.") });

/** An account reports a version once, so it cannot bring back a review that has been decided. */
export async function reportPost(member: Member, id: Id, reason: string): Promise<void> {
  await transaction(async () => {
    const post = await visibleTo(member, await lockPost(id), canAnswer);
    authorize(!isAuthor(member, post), "You cannot report your own post.");
    const report = { postId: id, accountId: member.id, version: post.version, reason };
    const [added] = await tx().insert(reports).values(report).onConflictDoNothing().returning();
    if ((await reviewIfReported(post)) && added) await tellStaff(member, "report", id);
  });
}

export const ownReportSchema = z
  .enum(["none", "open", "decided"])
  .describe(
    "Your report of the version that the post shows. Unless it is `none`, another one changes nothing.",
  );
export type OwnReport = z.output<typeof ownReportSchema>;

export async function getOwnReport(member: Member, id: Id): Promise<OwnReport> {
  const { version } = await visibleTo(member, { id }, canAnswer);
  const isOwn = and(
    eq(reports.postId, id),
    eq(reports.accountId, member.id),
    eq(reports.version, version),
  );
  const [own] = await db().select().from(reports).where(isOwn);
  return !own ? "none" : own.isSettled ? "decided" : "open";
}
