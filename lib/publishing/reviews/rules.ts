import { z } from "zod";
import { wordSchema } from "@/lib/content/words/find-words";
import { MAX_LISTED_WORDS } from "@/lib/platform/limits";
import { preferences } from "@/lib/platform/postgres/preferences";
import { setting } from "@/lib/platform/postgres/settings";
import { hookUrlSchema, newSecret } from "@/lib/site/webhooks/call";

const NOT_A_COUNT = "must be a whole number from 0 to 1000000000";
const threshold = (meaning: string): z.ZodInt =>
  z.int(NOT_A_COUNT).min(0, NOT_A_COUNT).max(1e9, NOT_A_COUNT).describe(`${meaning} 0 is off.`);

export const rulesSchema = z.strictObject({
  words: z.array(wordSchema).max(MAX_LISTED_WORDS, `must be at most ${MAX_LISTED_WORDS}`),
  firstPosts: threshold("Hold an account's posts until it has this many published."),
  newHours: threshold("Hold the posts of an account that is younger than this."),
  followers: threshold("Hold the posts of an account with this many followers."),
  reports: threshold("Review a published post once this many accounts have reported it."),
  views: threshold("Review a published post once it has this many views."),
  classifier: hookUrlSchema.nullable().describe("Is asked about every post and edit of a member."),
});
export type Rules = z.output<typeof rulesSchema>;

export const rules = preferences<Rules>("rules", {
  words: [],
  firstPosts: 0,
  newHours: 0,
  followers: 0,
  reports: 1,
  views: 0,
  classifier: null,
});

const secretSetting = setting<{ secret: string }>("classifier-secret");

export async function classifierSecret(): Promise<string> {
  return (await secretSetting.keep({ secret: newSecret() })).secret;
}
