// Landscapes of any size. Heights are given as fractions of the canvas.
import { between, circle, fade, faint, line, rect, repeat, shape, type Canvas } from "./svg";

const WINDOW_LIGHT = "#f8dc9c";

function sky(canvas: Canvas, horizon: number, sunX: number): string {
  const { width, height, light, random } = canvas;
  const [sunY, radius] = [height * horizon * between(random, 0.4, 0.6), height * 0.065];
  const star = (): string =>
    circle(
      random.below(width),
      random.below(height * horizon),
      between(random, 0.8, 2.2),
      faint(light.sun, 0.7),
    );
  function cloud(): string {
    const [x, y] = [random.below(width) - 100, height * horizon * between(random, 0.15, 0.6)];
    const [length, fill] = [between(random, 140, 260), faint("#ffffff", 0.22)];
    return rect(x, y, length, 16, fill, 8) + rect(x + length / 3, y + 24, length, 16, fill, 8);
  }
  return [
    rect(0, 0, width, height, light.sky[1]),
    fade(canvas, 0, height * horizon, light.sky),
    light.hasStars ? repeat(70, star) : repeat(3, cloud),
    circle(sunX, sunY, radius * 1.7, faint(light.sun, 0.16)),
    circle(sunX, sunY, radius, light.sun),
  ].join("");
}

const anyX = ({ width, random }: Canvas): number => width * between(random, 0.25, 0.75);

function ridge(
  { width, height, random }: Canvas,
  level: number,
  rise: number,
  fill: string,
): string {
  const [phase, wavelength] = [between(random, 0, 20), between(random, 130, 230)];
  const outline = repeat(Math.ceil(width / 12) + 1, (step) => {
    const angle = phase + (step * 12) / wavelength;
    const wave = Math.sin(angle) + 0.35 * Math.sin(2.3 * angle + phase);
    return `L${step * 12} ${(height * (level + rise * wave)).toFixed(1)}`;
  });
  return shape(`M0 ${height}${outline}V${height}z`, fill);
}

function pine(x: number, foot: number, size: number, fill: string): string {
  const tier = (index: number): string => {
    const half = size * (0.13 + 0.05 * index);
    return `M${x} ${foot - size * (1 - 0.22 * index)}l${half} ${size * 0.42}h${-2 * half}z`;
  };
  return (
    shape(repeat(3, tier), fill) + rect(x - size / 40, foot - size / 5, size / 20, size / 2, fill)
  );
}

function water(canvas: Canvas, level: number, sunX: number): string {
  const { height, light, random } = canvas;
  const glint = (index: number): string => {
    const length = between(random, 30, 70) + index * 14;
    const [x, y] = [
      sunX - length / 2 + between(random, -16, 16),
      height * (level + 0.025 + index * 0.032),
    ];
    return rect(x, y, length, 5, faint(light.sun, 0.75 - index * 0.08), 2.5);
  };
  return fade(canvas, height * level, height, [light.sky[1], light.land[1]]) + repeat(8, glint);
}

function birds(canvas: Canvas): string {
  const { height, light, random } = canvas;
  const [x, y] = [anyX(canvas), height * between(random, 0.15, 0.3)];
  const bird = (index: number): string =>
    `M${x + index * 46} ${y + random.below(50)}q9 -9 16 1q7 -10 16 -1`;
  return light.hasStars ? "" : line(repeat(3, bird), light.land[3], 2.5);
}

export function hills(canvas: Canvas): string {
  const ridges = canvas.light.land.map((fill, at) => ridge(canvas, 0.52 + 0.115 * at, 0.05, fill));
  return sky(canvas, 0.6, anyX(canvas)) + birds(canvas) + ridges.join("");
}

export function lake(canvas: Canvas): string {
  const { width, height, light, random } = canvas;
  const sunX = anyX(canvas);
  const reed = (): string => {
    const x = width * between(random, 0.02, 0.24);
    return `M${x} ${height}q0 ${-height * 0.12} ${between(random, -20, 30)} ${-height * between(random, 0.14, 0.3)}`;
  };
  return [
    sky(canvas, 0.6, sunX),
    ridge(canvas, 0.5, 0.06, light.land[0]),
    ridge(canvas, 0.585, 0.025, light.land[2]),
    water(canvas, 0.64, sunX),
    line(repeat(22, reed), light.land[3], 4),
  ].join("");
}

export function forest(canvas: Canvas): string {
  const { width, height, light, random } = canvas;
  const rows = light.land.map((fill, at) => {
    const [level, count] = [0.56 + 0.13 * at, Math.round(width / (38 + 42 * at))];
    const tree = (index: number): string => {
      const size = Math.min(width, height) * between(random, 0.1, 0.17) * (1 + 0.45 * at);
      return pine(
        (width * (index + between(random, 0, 0.9))) / count,
        height * (level + 0.01),
        size,
        fill,
      );
    };
    return repeat(count, tree) + ridge(canvas, level, 0.012, fill);
  });
  return sky(canvas, 0.55, anyX(canvas)) + rows.join("");
}

export function sea(canvas: Canvas): string {
  const { width, height, light } = canvas;
  const sunX = anyX(canvas);
  const [x, y] = [sunX + width * (sunX > width / 2 ? -0.22 : 0.22), height * 0.7];
  return [
    sky(canvas, 0.6, sunX),
    birds(canvas),
    rect(0, height * 0.6 - 4, width, 4, light.land[0]),
    water(canvas, 0.6, sunX),
    shape(`M${x} ${y - 8}v-130l-62 130zM${x + 7} ${y - 8}v-104l46 104z`, "#fbf6ea"),
    shape(`M${x - 66} ${y}h128l-20 22h-90z`, light.land[3]),
    ridge(canvas, 0.93, 0.015, light.land[2]),
  ].join("");
}

export function town(canvas: Canvas): string {
  const { width, height, light, random } = canvas;
  const street = (level: number, fill: string, size: number): string =>
    repeat(Math.ceil(width / size), (index) => {
      const [x, top] = [index * size, height * (level + between(random, -0.06, 0.06))];
      const pane = (at: number): string => {
        const glass = random.chance(0.4) ? WINDOW_LIGHT : faint(light.sky[1], 0.18);
        const y = top + size * (0.15 + 0.36 * Math.floor(at / 2));
        return rect(x + size * (0.24 + 0.36 * (at % 2)), y, size * 0.16, size * 0.22, glass, 2);
      };
      const walls = shape(
        `M${x} ${height}V${top}l${size / 2} ${-size * 0.42}L${x + size + 1} ${top}V${height}z`,
        fill,
      );
      return (
        walls +
        rect(x + size * 0.7, top - size * 0.4, size * 0.1, size * 0.3, fill) +
        repeat(4, pane)
      );
    });
  return [
    sky(canvas, 0.6, anyX(canvas)),
    ridge(canvas, 0.55, 0.04, light.land[0]),
    street(0.65, light.land[2], 84),
    street(0.83, light.land[3], 128),
  ].join("");
}
