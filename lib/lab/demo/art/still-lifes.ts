// Indoor scenes and patterns. The scenes are drawn around the middle of a table, so that a crop keeps them.
import { between, circle, fade, faint, line, rect, repeat, shape, type Canvas } from "./svg";

const CREAM = "#f8f1e2";
const CLOTHS = ["#ac4f2e", "#2f6472", "#d3a04c", "#4f7a5c", "#e9dcc0", "#5b4a6b", "#33404f"];

/** The origin of `things` is the middle of the table's top. */
function onTable(canvas: Canvas, things: string): string {
  const { width, height, light } = canvas;
  const top = height * 0.78;
  const table = rect(0, top, width, height, light.land[3]) + rect(0, top, width, 14, light.land[2]);
  return `${fade(canvas, 0, top, light.sky)}${table}<g transform="translate(${width / 2} ${top})">${things}</g>`;
}

export function shelf(canvas: Canvas): string {
  const { random } = canvas;
  let x = -340;
  const books = repeat(12, (index) => {
    const [left, thickness, tall] = [x, between(random, 36, 68), between(random, 240, 380)];
    x += thickness + 4;
    const band = (y: number, size: number): string =>
      rect(left + 8, y - tall, thickness - 16, size, faint(CREAM, 0.65), 2);
    const spine = rect(
      left,
      -tall,
      thickness,
      tall,
      CLOTHS[(index * 3) % CLOTHS.length] ?? CREAM,
      5,
    );
    return spine + band(26, 5) + band(40, random.pick([5, 44])) + band(tall - 32, 5);
  });
  return onTable(canvas, books);
}

export function tea(canvas: Canvas): string {
  const clay = canvas.random.pick(CLOTHS.slice(0, 2));
  const steam = (index: number): string => `M${200 + index * 40} -125q-22 -32 0 -62t0 -62`;
  const pot = [
    line("M-215 -190c-125 -25 -115 130 0 120M20 -85q70 -10 88 -115", clay, 26),
    shape("M-190 0c-85 -80 -60 -245 90 -245s175 165 90 245z", clay),
    circle(-100, -262, 20, clay),
    line("M-172 -218q72 20 144 0", faint(CREAM, 0.5), 6),
  ];
  const cup =
    shape("M150 -95h140q0 75 -42 95h-56q-42 -20 -42 -95z", CREAM) + rect(155, -78, 130, 8, clay);
  return onTable(canvas, pot.join("") + cup + line(repeat(2, steam), faint("#ffffff", 0.6), 8));
}

export function lamp(canvas: Canvas): string {
  const brass = "#c99a4b";
  const book = (index: number): string =>
    rect(50 + canvas.random.below(30), -34 * (index + 1), 190, 32, CLOTHS[index] ?? CREAM, 5);
  return onTable(
    canvas,
    [
      shape("M-175 -290h230l240 290h-710z", faint("#fde6b0", 0.2)),
      circle(-60, -285, 34, "#fff4d2"),
      rect(-67, -270, 14, 260, brass),
      shape("M-140 0q80 -66 160 0z", brass),
      shape("M-185 -290q0 -140 125 -140t125 140z", "#4f8a68"),
      repeat(3, book),
    ].join(""),
  );
}

export function tiles({ width, height, light, random }: Canvas): string {
  const size = 180;
  const columns = Math.ceil(width / size);
  const [pale, deep] = [
    [CREAM, light.sky[1], light.land[0]],
    [light.land[2], light.land[3], "#c4623a"],
  ];
  return repeat(columns * Math.ceil(height / size), (index) => {
    const [x, y] = [(index % columns) * size, Math.floor(index / columns) * size];
    const [ground, ink] = random.chance(0.5) ? [pale, deep] : [deep, pale];
    const motif = random.pick([
      "M-90 90v-180a180 180 0 0 1 180 180z",
      "M-90 90a90 90 0 0 1 180 0z",
      "M-90 90q0 -180 180 -180q0 180 -180 180z",
      "M-54 0a54 54 0 1 0 108 0a54 54 0 1 0 -108 0z",
    ]);
    const tile = rect(-90, -90, size, size, random.pick(ground)) + shape(motif, random.pick(ink));
    return `<g transform="translate(${x + 90} ${y + 90}) rotate(${90 * random.below(4)})">${tile}</g>`;
  });
}
