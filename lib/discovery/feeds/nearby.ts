import { sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { isShownSql } from "@/lib/access/sql";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { locatedList } from "@/lib/content/posts/entries";
import { STEPS_PER_DEGREE, toSteps } from "@/lib/content/posts/location";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { postSchema } from "@/lib/content/posts/view";
import { withoutMuted } from "@/lib/content/words/muted-words";
import { defineList } from "@/lib/lists/define-list";
import type { Pin } from "@/lib/lists/pins";
import { byKey, isAtPin, isInSpan, keyOfRow, queryKeys, type Span } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { DEFAULT_RADIUS_KM, MAX_RADIUS_KM } from "@/lib/platform/limits";
import { array, isAnyOf, rows } from "@/lib/platform/postgres/database";
import { keysAmong, profilePostKeys } from "./keys";

const EARTH_RADIUS_KM = 6371;
const RADIANS_PER_STEP = Math.PI / 180 / STEPS_PER_DEGREE;

function numberFrom(min: number, max: number): z.ZodType<number, string> {
  const problem = `must be a number from ${min} to ${max}`;
  const text = z.string(problem).trim().min(1, problem);
  return text.transform(Number).refine((value) => value >= min && value <= max, problem);
}

export const circleSchema = z.object({
  latitude: numberFrom(-90, 90),
  longitude: numberFrom(-180, 180),
  radius: numberFrom(1, MAX_RADIUS_KM).default(DEFAULT_RADIUS_KM).describe("In km."),
});
type Circle = z.output<typeof circleSchema>;

export const nearbyPosts = defineList({
  params: circleSchema,
  orders: ["newest"],
  value: postSchema,
  async open(circle, _order, viewer: Viewer) {
    const hidden = array([...(await hiddenFrom(viewer))], "bigint");
    const isShown = sql`${isWithin(circle)} and ${isShownSql(hidden)}`;
    return {
      list: locatedList(),
      pull: (pin, span) => queryKeys(selectNearby(isShown, pin, span)),
      async sift(keys) {
        const isAmong = isAnyOf(posts.id, keys.map(itemOf), "bigint");
        const shown = await rows<{ id: Id }>(
          sql`select id from ${posts} where ${isAmong} and ${isShown}`,
        );
        return withoutMuted(viewer, keysAmong(keys, shown));
      },
      keyOf: profilePostKeys(viewer),
    };
  },
  present: presentPosts,
});

/** Sorts all the posts in the circle, and checks only the first few against the pin. */
function selectNearby(isShown: SQL, pin: Pin, span: Span): SQL {
  const key = keyOfRow(sql`published_at`, sql`id`);
  const order = byKey(span.direction);
  return sql`
    select encode(key, 'hex') as hex from (
      select id, ${key} as key from ${posts} where ${isShown} and ${isInSpan(span, key)} ${order} offset 0
    ) as near
    where ${isAtPin(pin, sql`near.id`)} ${order} limit ${span.limit}`;
}

/** A box for the index, and then the great-circle distance. */
export function isWithin(circle: Circle): SQL {
  const [latitude, longitude] = [toSteps(circle.latitude), toSteps(circle.longitude)];
  const angle = circle.radius / EARTH_RADIUS_KM;
  const [sin, cos] = [Math.sin(latitude * RADIANS_PER_STEP), Math.cos(latitude * RADIANS_PER_STEP)];
  const height = Math.ceil(angle / RADIANS_PER_STEP);
  // Not a number if the circle holds a pole. Then, as across the date line, any longitude may be in it.
  const width = Math.ceil(Math.asin(Math.sin(angle) / cos) / RADIANS_PER_STEP);
  const hasSides = Math.abs(longitude) + width < toSteps(180);

  const radians = (steps: SQL): SQL => sql`((${steps}) * ${RADIANS_PER_STEP}::float8)`;
  return sql`latitude between ${latitude - height} and ${latitude + height}
    and ${hasSides ? sql`longitude between ${longitude - width} and ${longitude + width}` : sql`true`}
    and ${sin} * sin(${radians(sql`latitude`)})
      + ${cos} * cos(${radians(sql`latitude`)}) * cos(${radians(sql`longitude - ${longitude}::int`)})
      >= ${Math.cos(angle)}`;
}
