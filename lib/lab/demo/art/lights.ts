/** The colours of one time of day, and the words for it. */
export interface Light {
  sky: [top: string, horizon: string];
  sun: string;
  /** From the furthest to the nearest. */
  land: [string, string, string, string];
  hasStars?: boolean;
  alt: { en: string; zh: string };
}

export const LIGHTS = {
  dawn: {
    sky: ["#a9bcd4", "#fbdcc0"],
    sun: "#fff4dc",
    land: ["#c3b0bd", "#968fad", "#666d8f", "#3d4868"],
    alt: { en: "in the pink of early morning", zh: "清晨淡粉色的光" },
  },
  noon: {
    sky: ["#a8cfe0", "#e9f2ea"],
    sun: "#fffbe8",
    land: ["#a9c6b6", "#7fa78c", "#54825f", "#2f5843"],
    alt: { en: "in green and pale blue daylight", zh: "白天的青绿色" },
  },
  autumn: {
    sky: ["#e6d9bd", "#f9efd6"],
    sun: "#e08a4a",
    land: ["#dcc08c", "#cb9a55", "#a96637", "#69402b"],
    alt: { en: "in autumn gold and brown", zh: "秋天的金黄色" },
  },
  dusk: {
    sky: ["#c8705a", "#f6c590"],
    sun: "#fde6b0",
    land: ["#c9785a", "#a2543f", "#743c35", "#46292b"],
    alt: { en: "in the orange of sunset", zh: "傍晚橙红色的光" },
  },
  night: {
    sky: ["#131e38", "#3b5778"],
    sun: "#f4ecd0",
    land: ["#34506d", "#273e59", "#1b2d45", "#101b2d"],
    hasStars: true,
    alt: { en: "in the deep blue of night", zh: "夜晚的深蓝色" },
  },
  frost: {
    sky: ["#c3d0da", "#f2f1ec"],
    sun: "#ffffff",
    land: ["#dbe3e7", "#b7c7d0", "#8aa2b0", "#526b7a"],
    alt: { en: "in wintry white and grey", zh: "冬天的灰白色" },
  },
} satisfies Record<string, Light>;
