/** Adds up the series whose line starts so, as in `dogear_up{store="redis"}`. */
export async function readMetric(port: number | string, start: string): Promise<number> {
  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const lines = text.split("\n").filter((line) => line.startsWith(start));
  return lines.reduce(
    (sum, line) => sum + Number(line.split(" ").at(-1)?.replace("Inf", "Infinity")),
    0,
  );
}
