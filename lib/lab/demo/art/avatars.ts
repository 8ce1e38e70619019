// Emblems, drawn in a square of 100 and inside the circle that an avatar is cropped to.
import { circle, line, rect, shape, svg } from "./svg";

const SIZE = 256;
const PAPER = "#faf3e3";
const GOLD = "#f0c069";

const on = (ground: string, ...shapes: string[]): string =>
  svg(SIZE, SIZE, rect(0, 0, 100, 100, ground) + shapes.join(""), "0 0 100 100");

export const AVATARS = {
  moon: on(
    "#23405e",
    circle(48, 52, 25, PAPER),
    circle(60, 43, 21, "#23405e"),
    circle(66, 40, 3.5, GOLD),
  ),
  pencil: on(
    "#3f7a5e",
    shape("M62 24l14 14l-32 32l-14 -14z", GOLD),
    shape("M28 59l13 13l-18 5z", PAPER),
  ),
  hill: on(
    "#f1d9a7",
    circle(64, 34, 11, "#d9703f"),
    shape("M0 72q30 -46 66 -6t34 0v40h-100z", "#7fa071"),
    shape("M0 88q58 -42 100 -20v40h-100z", "#3f6a4d"),
  ),
  nut: on(
    "#b5562f",
    shape("M22 50l14 -24h28l14 24l-14 24h-28z", PAPER),
    circle(50, 50, 12, "#b5562f"),
  ),
  clock: on("#6d4f7c", circle(50, 50, 27, PAPER), line("M50 33v17l12 8", "#6d4f7c", 5)),
  window: on(
    "#2f6f7e",
    shape("M29 76v-31a21 21 0 0 1 42 0v31z", "#fbdcb0"),
    line("M50 20v60M25 52h50", "#2f6f7e", 4),
  ),
  books: on(
    "#ecd9bb",
    rect(26, 60, 50, 12, "#33404f", 2),
    rect(22, 45, 48, 12, "#b5562f", 2),
    rect(31, 30, 43, 12, "#3f7a5e", 2),
  ),
  ribbon: on("#8e3b46", shape("M35 25h30v52l-15 -13l-15 13z", PAPER)),
  lantern: on(
    "#262f4a",
    line("M50 18v64", GOLD, 3),
    rect(40, 27, 20, 44, GOLD, 2),
    rect(26, 31, 48, 36, "#e0633f", 18),
  ),
  page: on("#c98a3a", shape("M30 25h24l17 17v33h-41z", PAPER), shape("M54 25v17h17z", "#8a4a22")),
  cup: on(
    "#55704a",
    shape("M26 48h48q0 22 -15 27h-18q-15 -5 -15 -27z", PAPER),
    line("M43 39q-5 -7 0 -14M57 39q-5 -7 0 -14", GOLD, 4),
  ),
  leaf: on(
    "#cfe0dc",
    shape("M29 71q-4 -46 45 -45q1 49 -45 45z", "#2f6f66"),
    line("M31 69l26 -26", "#cfe0dc", 3),
  ),
  sunrise: on(
    "#f4c9a6",
    circle(50, 58, 23, "#c8502a"),
    rect(0, 60, 100, 40, "#5a3a36"),
    line("M36 69h28M43 78h14", "#f4c9a6", 3),
  ),
};
