import { sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import { describe, expect, test } from "vitest";
import { ROLES } from "@/db/schema/accounts";
import { STATUSES } from "@/db/schema/posts";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { array, rows } from "@/lib/platform/postgres/database";
import { setUpSite } from "@/test/site";
import { canSeeFile } from "./files";
import { canSee, canSeeVersion } from "./posts";
import {
  canSeeVersionSql,
  isPublicFileSql,
  isPublishedSql,
  isRemovedSql,
  isShownSql,
  wasEverPublicSql,
} from "./sql";
import { isPublished, isRemoved, wasEverPublic } from "./status";

setUpSite();

const VIEWERS = [ANONYMOUS, ...ROLES.map((role) => ({ id: "1", role, status: "active" }))];
const EITHER = [false, true];

/** Every way to choose one value for each fact. */
const combinationsOf = (choices) =>
  Object.entries(choices).reduce(
    (all, [fact, values]) => all.flatMap((it) => values.map((value) => ({ ...it, [fact]: value }))),
    [{}],
  );

/** Makes each case a row of a table named `alias`, and gives the cases that meet the condition. */
async function selectWhere(cases, condition, alias = "posts") {
  const selected = await rows(sql`
    select at from (
      select *, "authorId" as author_id, "wasPublic" as was_public
      from jsonb_to_recordset(${JSON.stringify(cases.map((it, at) => ({ ...it, at })))}::text::jsonb)
        as given (at int, status text, "authorId" bigint, "wasPublic" boolean, "isOwn" boolean,
          "isShown" boolean, "wasReviewed" boolean, "isOnProfile" boolean, "isInAudience" boolean)
    ) as ${sql.raw(alias)} where ${condition} order by at`);
  return selected.map(({ at }) => cases[at]);
}

const columns = (...names) =>
  Object.fromEntries(names.map((name) => [name, sql`${sql.identifier(name)}`]));

describe("SQL and the pure function agree", () => {
  const posts = combinationsOf({ status: STATUSES, wasPublic: EITHER, authorId: ["1", "2"] });

  test.each(["posts", "other"])("on a post's status, in a table named %s", async (alias) => {
    const select = (condition) => selectWhere(posts, condition, alias);
    expect(await select(isPublishedSql(alias))).toEqual(posts.filter(isPublished));
    expect(await select(sql`not ${isPublishedSql(alias)}`)).toEqual(
      posts.filter((post) => !isPublished(post)),
    );
    expect(await select(wasEverPublicSql(alias))).toEqual(posts.filter(wasEverPublic));
  });

  test("on which posts are removed", async () => {
    const removed = posts.filter(({ status }) => isRemoved(status));
    expect(await selectWhere(posts, isRemovedSql())).toEqual(removed);
  });

  test.each([[[]], [["2"]], [["1", "2"]]])("on what a feed shows, hiding %j", async (hidden) => {
    const shown = posts.filter(
      (it) => canSee(ANONYMOUS, { ...it, isInAudience: true }) && !hidden.includes(it.authorId),
    );
    expect(await selectWhere(posts, isShownSql(array(hidden, "bigint")))).toEqual(shown);
  });

  const ofVersion = { isOwn: EITHER, isShown: EITHER, wasPublic: EITHER, wasReviewed: EITHER };

  test.each(VIEWERS)("on which versions are open to the role $role", async (viewer) => {
    const versions = combinationsOf(ofVersion);
    for (const post of combinationsOf({ isInAudience: EITHER, isForumModerator: EITHER })) {
      const condition = canSeeVersionSql(viewer, post, columns(...Object.keys(ofVersion)));
      const open = versions.filter((version) => canSeeVersion(viewer, { ...version, ...post }));
      expect(await selectWhere(versions, condition)).toEqual(open);
    }
  });

  test("on which files are public", async () => {
    const ofUse = { status: [...STATUSES, null], isOnProfile: EITHER, hasOpenReview: EITHER };
    const uses = combinationsOf({ ...ofVersion, ...ofUse, isInAudience: EITHER, isOwn: [false] });
    const open = uses.filter((use) => canSeeFile(ANONYMOUS, use));
    expect(
      await selectWhere(uses, isPublicFileSql(columns("isOnProfile", "isShown", "isInAudience"))),
    ).toEqual(open);
  });
});

test("a status is never a parameter, so that partial indexes apply", () => {
  const conditions = [
    isPublishedSql(),
    isRemovedSql(),
    isShownSql(sql`hidden`),
    isPublicFileSql(columns("isOnProfile", "isShown", "isInAudience")),
  ];
  expect(conditions.flatMap((it) => new PgDialect().sqlToQuery(it).params)).toEqual([]);
});
