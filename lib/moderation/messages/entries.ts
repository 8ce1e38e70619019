import { messageReports } from "@/db/schema/moderation";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type Entry } from "@/lib/lists/list";
import { makeKey } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";

export type MessageReport = typeof messageReports.$inferSelect;

/** The open reports of messages. */
export const messageReportsList = namedList("message-reports", { lock: "review queue" });

export function entryOfReport({ id, createdAt }: MessageReport): Entry {
  return { list: messageReportsList, key: makeKey(createdAt.getTime(), id) };
}

export const messageReportContent = tableContent({
  kinds: [messageReportsList.name],
  id: messageReports.id,
  select: () => db().select().from(messageReports),
  entriesOf: (report) => (report.outcome ? [] : [entryOfReport(report)]),
});
