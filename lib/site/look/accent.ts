// Derives a theme's colours from any accent, so that text in it, on it and beside it stays readable.
import { PALETTE } from "./palette";

/** Red, green and blue, each from 0 to 255. */
type Rgb = number[];

export type Shades = Record<"accent" | "on-accent" | "highlight", string>;

/** WCAG 2's level AA for text. */
const MIN_CONTRAST = 4.5;
/** How much of the accent is in the background of a notice or of the current page's number. */
const HIGHLIGHT_SHARE = 0.09;
const LIGHTNESS_STEP = 0.005;

const rgbOf = (hex: string): Rgb => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

const hexOf = (rgb: Rgb): string =>
  `#${rgb.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;

function luminanceOf(hex: string): number {
  const [red = 0, green = 0, blue = 0] = rgbOf(hex)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrastOf(one: string, other: string): number {
  const ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Changes a colour's HSL lightness, and keeps its hue and saturation. It ends at black or white. */
function lighten(rgb: Rgb, by: number): string {
  const from = (Math.max(...rgb) + Math.min(...rgb)) / 2 / 255;
  const to = Math.min(Math.max(from + by, 0), 1);
  const chromaAt = (lightness: number): number => 1 - Math.abs(2 * lightness - 1);
  const scale = chromaAt(from) === 0 ? 0 : chromaAt(to) / chromaAt(from);
  return hexOf(rgb.map((value) => Math.max(255 * to + (value - 255 * from) * scale, 0)));
}

/** The accent is darkened for the light theme, or lightened for the dark one, only as far as it must be. */
function shadesIn(theme: 0 | 1, chosen: string): Shades {
  const [rgb, card] = [rgbOf(chosen), rgbOf(PALETTE.card[theme])];
  const highlight = hexOf(
    card.map((value, at) => value + ((rgb[at] ?? 0) - value) * HIGHLIGHT_SHARE),
  );
  const onAccent = theme === 0 ? PALETTE.card[0] : PALETTE.paper[1];
  const grounds = [PALETTE.paper, PALETTE.card, PALETTE.wash].map((pair) => pair[theme]);
  const isReadable = (accent: string): boolean =>
    [...grounds, highlight].every((ground) => contrastOf(accent, ground) >= MIN_CONTRAST);

  let accent = chosen;
  for (let step = 1; !isReadable(accent); step++)
    accent = lighten(rgb, step * (theme === 0 ? -LIGHTNESS_STEP : LIGHTNESS_STEP));
  return { accent, "on-accent": onAccent, highlight };
}

/** `chosen` is `#rrggbb`. Gives the light theme's shades, and then the dark one's. */
export const shadesOf = (chosen: string): [Shades, Shades] => [
  shadesIn(0, chosen),
  shadesIn(1, chosen),
];

let last: { chosen: string; style: Record<string, string> } | undefined;

/** The custom properties that replace those of `globals.css`. Every page asks, so the last answer is kept. */
export function accentStyle(chosen: string): Record<string, string> {
  if (last?.chosen === chosen) return last.style;
  const [light, dark] = shadesOf(chosen);
  const properties = (Object.keys(light) as (keyof Shades)[]).map(
    (name) => [`--color-${name}`, `light-dark(${light[name]}, ${dark[name]})`] as const,
  );
  last = { chosen, style: Object.fromEntries(properties) };
  return last.style;
}
