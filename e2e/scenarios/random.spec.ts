import { expectExactlyOnce, minute, test, times } from "../fixtures";

test("a list holds still under random writes", async ({ reader, writer, random }) => {
  const size = 100 + random.below(60);
  const list = await (random.chance(0.5) ? writer.thread(size) : writer.profile(size));
  const deletable = list.ids.slice(1);
  const arrived = [];

  const somewhen = () => minute(random.below(size) + 0.5);
  const add = async (dates) => arrived.push(...(await list.add(dates)));
  const troubles = [
    () => add([undefined]),
    () => add([somewhen()]),
    () => add(Array(2 + random.below(25)).fill(somewhen())),
    () => writer.remove(deletable.splice(random.below(deletable.length), 1)[0]),
  ];
  async function meanwhile(turn) {
    // A bounded number of turns, so that the writes depend on the seed and not on the screen.
    if (turn >= 5) return;
    for (const trouble of times(4, () => random.pick(troubles))) await trouble();
  }

  // Short of the end, where a thread brings its arrivals in without being asked.
  const toRead = list.ids.slice(0, -40);
  await reader.open(list.url);
  expectExactlyOnce(await reader.scrollTo(toRead.at(-1), { meanwhile }), toRead);
  await add([somewhen()]);
  const offered = await reader.takeArrivals(arrived.length);
  expectExactlyOnce(offered.toSorted(), arrived.toSorted());
});
