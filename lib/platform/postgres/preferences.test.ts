import { expect, test } from "vitest";
import { times } from "@/test/content";
import { setUpSite } from "@/test/site";
import { preferences } from "./preferences";
import { recordQueries } from "./record-queries";

setUpSite({ redis: false });

test("readers who come together share one query, and a change shows at once", async () => {
  const colours = preferences("colours", { accent: "red" });
  const { result, queries } = await recordQueries(() => Promise.all(times(100, colours.read)));
  expect(result).toEqual(times(100, () => ({ accent: "red" })));
  expect(queries).toHaveLength(1);

  await colours.change({ accent: "blue" });
  expect(await colours.read()).toEqual({ accent: "blue" });
});
