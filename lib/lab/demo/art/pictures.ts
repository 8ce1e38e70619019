// A picture's name says all that is needed to draw it, so a record can name a file that does not exist yet.
import { seededRandom } from "../random";
import { AVATARS } from "./avatars";
import { forest, hills, lake, sea, town } from "./landscapes";
import { LIGHTS } from "./lights";
import { lamp, shelf, tea, tiles } from "./still-lifes";
import { svg } from "./svg";

const WIDE = { width: 1080, height: 720 };
const TALL = { width: 720, height: 900 };
const BANNER = { width: 1500, height: 500 };

const SCENES = {
  hills: { draw: hills, size: WIDE, en: "Four ranges of rolling hills", zh: "层层叠叠的远山" },
  lake: { draw: lake, size: WIDE, en: "Still water behind reeds", zh: "芦苇后面平静的水面" },
  forest: { draw: forest, size: TALL, en: "Rows of pines on a slope", zh: "山坡上一排排松树" },
  sea: { draw: sea, size: WIDE, en: "A sailing boat on a calm sea", zh: "水面上的一只帆船" },
  town: { draw: town, size: WIDE, en: "Gabled houses with lit windows", zh: "亮着灯的尖顶房子" },
  shelf: { draw: shelf, size: WIDE, en: "Twelve clothbound books in a row", zh: "一排布面精装书" },
  tea: {
    draw: tea,
    size: WIDE,
    en: "A teapot beside a steaming cup",
    zh: "茶壶和一杯冒着热气的茶",
  },
  lamp: {
    draw: lamp,
    size: WIDE,
    en: "A green lamp shining on three books",
    zh: "绿色台灯照着三本书",
  },
  tiles: {
    draw: tiles,
    size: WIDE,
    en: "Square tiles with arcs and leaves",
    zh: "圆弧和叶子图案的方砖",
  },
};

type Scene = keyof typeof SCENES;
type LightName = keyof typeof LIGHTS;

export type Picture = `${Scene}-${LightName}`;
export type Banner = `${Picture}-banner`;
export type Avatar = keyof typeof AVATARS;

export function altOf(picture: Picture, locale: "en" | "zh"): string {
  const [scene, light] = picture.split("-") as [Scene, LightName];
  const parts = [SCENES[scene][locale], LIGHTS[light].alt[locale]];
  return locale === "en" ? `${parts.join(", ")}.` : `${parts.join("，")}。`;
}

/** Gives the SVG of a `Picture`, a `Banner` or an `Avatar`. The name is also its seed. */
export function draw(name: string): string {
  if (name in AVATARS) return AVATARS[name as Avatar];
  const [scene, light, banner] = name.split("-") as [Scene, LightName, "banner"?];
  const { width, height } = banner ? BANNER : SCENES[scene].size;
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_003, 0);
  const canvas = { width, height, light: LIGHTS[light], random: seededRandom(seed) };
  return svg(width, height, SCENES[scene].draw(canvas));
}
