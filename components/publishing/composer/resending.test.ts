import { expect, test } from "vitest";
import { isCorrection } from "./resending";

test.for([
  ["Hi", "Hi.", true],
  ["teh", "the", true],
  ["Se you on Monday, at nien", "See you on Tuesday, at nine", true],
  ["Yes", "Yes\n\nAnd here is a much longer second paragraph.", true],
  ["我们周一见", "我们周二见。", true],
  ["See you on Monday, at nine", "Has anyone found my umbrella?", false],
  ["ok", "no", false],
])("%j sent again as %j is a correction: %s", ([sent, now, expected]) =>
  expect(isCorrection(sent, now)).toBe(expected),
);
