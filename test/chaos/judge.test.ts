import { expect, test } from "vitest";
import { findBreaches } from "./judge";

// Post 3 was written before the reader's pin, and post 4 after it.
function judge(read, final = "1234") {
  const added = new Map([
    ["3", { text: "3", sentAt: 1, doneAt: 2 }],
    ["4", { text: "4", sentAt: 7, doneAt: 8 }],
  ]);
  const walks = [{ from: 4, to: 5, total: read.length, ids: [...read] }];
  const history = { thread: { ids: ["1", "2"] }, added, deleted: new Map(), walks };
  return findBreaches(history, new Map([...final].map((id) => [id, id])));
}

test("the judge passes a true history, and names each way in which one can be false", () => {
  expect(judge("123")).toEqual([]);
  expect(judge("1233")).toContain("A reader saw a post twice.");
  expect(judge("12")).toEqual(["A reader missed a post."]);
  expect(judge("1234")).toEqual(["A reader saw a post that its pin does not have."]);
  expect(judge("132")).toEqual(["A reader saw posts out of order."]);
  expect(judge("123", "123")).toEqual(["Post 4 is lost."]);
  expect(judge("123", "12345")).toEqual(["Post 5 should not be there."]);
});
