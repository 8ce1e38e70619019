export interface Series {
  name: string;
  /** In milliseconds, one for each page. */
  times: number[];
}

const [WIDTH, HEIGHT] = [720, 340];
const PLOT = { left: 70, right: 570, top: 20, bottom: 290 };
const COLOURS = ["#0b6e4f", "#1f6fb2", "#b3261e", "#a15c00"];
const TICKS = [1, 10, 100, 1000];

/** As SVG. Both axes are logarithmic. */
export function drawChart(pages: number[], series: Series[]): string {
  const all = [...TICKS, ...series.flatMap(({ times }) => times)];
  const x = scale(1, Math.max(...pages), PLOT.left, PLOT.right);
  const y = scale(Math.min(...all), Math.max(...all), PLOT.bottom, PLOT.top);

  const grid = TICKS.flatMap((tick) => [
    `<path d="M${PLOT.left} ${y(tick)}H${PLOT.right}" stroke="#ddd"/>`,
    text(`${tick.toLocaleString("en")} ms`, PLOT.left - 8, y(tick) + 4, "end"),
  ]);
  const axis = [
    ...pages.map((page) => text(page.toLocaleString("en"), x(page), PLOT.bottom + 20, "middle")),
    text("Page", (PLOT.left + PLOT.right) / 2, PLOT.bottom + 40, "middle"),
  ];
  const lines = series.flatMap(({ name, times }, index) => {
    const points = times.map((time, at) => `${x(pages[at] ?? 1)},${y(time)}`).join(" ");
    return [
      `<polyline points="${points}" fill="none" stroke="${COLOURS[index]}" stroke-width="2.5"/>`,
      text(name, PLOT.right + 8, y(times.at(-1) ?? 1) + 4, "start", COLOURS[index]),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    "<title>The median time of a page against its depth</title>",
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...grid,
    ...axis,
    ...lines,
    "</svg>\n",
  ].join("\n");
}

function scale(least: number, most: number, from: number, to: number): (value: number) => number {
  return (value) =>
    Math.round(from + ((to - from) * Math.log(value / least)) / Math.log(most / least));
}

function text(words: string, x: number, y: number, anchor: string, colour = "#444"): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${colour}">${words}</text>`;
}
