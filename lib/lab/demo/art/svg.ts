// The few SVG shapes that the demo's pictures are made of.
import type { Random } from "../random";
import type { Light } from "./lights";

export interface Canvas {
  width: number;
  height: number;
  light: Light;
  random: Random;
}

export const svg = (
  width: number,
  height: number,
  shapes: string,
  viewBox = `0 0 ${width} ${height}`,
): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}">${shapes}</svg>`;

export const rect = (
  x: number,
  y: number,
  width: number,
  height: number,
  fill: string,
  radius = 0,
): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`;

export const circle = (x: number, y: number, radius: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;

export const shape = (path: string, fill: string): string => `<path d="${path}" fill="${fill}"/>`;

export const line = (path: string, colour: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

/** Adds an opacity, from 0 to 1, to a colour such as "#ac421a". */
export const faint = (colour: string, opacity: number): string =>
  colour +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, "0");

/** A band across the whole canvas, whose colour changes from top to bottom. */
export function fade(
  { width }: Canvas,
  top: number,
  bottom: number,
  [from, to]: [string, string],
): string {
  const id = `fade${Math.round(top)}`;
  const stops = `<stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/>`;
  const gradient = `<linearGradient id="${id}" x2="0" y2="1">${stops}</linearGradient>`;
  return gradient + rect(0, top, width, bottom - top, `url(#${id})`);
}

export const repeat = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join("");

export const between = (random: Random, from: number, to: number): number =>
  from + ((to - from) * random.below(1000)) / 1000;
