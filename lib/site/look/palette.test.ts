import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PALETTE } from "./palette";

test("the manifest, the icons and the offline page have the colours of the site", () => {
  const styles = readFileSync(`${import.meta.dirname}/../../../app/globals.css`, "utf8");
  for (const [name, [light, dark]] of Object.entries(PALETTE))
    expect(styles).toContain(`--color-${name}: light-dark(${light}, ${dark});`);
});
