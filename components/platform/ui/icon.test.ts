import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const namesIn = (file, pattern) =>
  [...readFileSync(file, "utf8").matchAll(pattern)].map(([, name]) => name);

test("the style sheet draws every icon, and no other", () => {
  const drawn = namesIn("app/styles/icons.css", /data-icon="(\w+)"/g);
  expect(drawn).toContain("home");
  expect(namesIn("components/platform/ui/icon.tsx", /\| "(\w+)"/g)).toEqual(drawn);
});
