import { expect, test } from "vitest";
import { accentStyle, contrastOf, shadesOf } from "./accent";
import { PALETTE } from "./palette";

const LEVELS = ["00", "01", "20", "40", "60", "80", "a0", "c0", "e0", "fe", "ff"];
const COLOURS = LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => `#${r}${g}${b}`)));

test("contrast is measured as WCAG does", () => {
  expect(contrastOf("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrastOf("#ffffff", "#767676")).toBeCloseTo(4.54);
  expect(contrastOf("#ff0000", "#ffffff")).toBeCloseTo(4.0);
});

test("any accent gives readable text in both themes", () => {
  const unreadable = COLOURS.flatMap((chosen) =>
    shadesOf(chosen).flatMap(({ accent, "on-accent": onAccent, highlight }, theme) => {
      const of = (name) => PALETTE[name][theme];
      const pairs = [
        ...[of("paper"), of("card"), of("wash"), highlight].map((ground) => [accent, ground]),
        [onAccent, accent],
        [of("ink"), highlight],
        [of("muted"), highlight],
      ];
      return pairs.filter((pair) => !(contrastOf(...pair) >= 4.5)).map((pair) => [chosen, ...pair]);
    }),
  );
  expect(unreadable).toEqual([]);
});

test("a readable accent stays as it is, and another keeps its hue", () => {
  expect(shadesOf("#1a4f8b")[0].accent).toBe("#1a4f8b");
  const [light, dark] = shadesOf("#ffff00");
  expect([light.accent, dark.accent]).toEqual([expect.stringMatching(/^#(6.)\1(00)$/), "#ffff00"]);
  expect(accentStyle("#ffff00")["--color-accent"]).toBe(`light-dark(${light.accent}, #ffff00)`);
});
