// The long thread as HTML, beside a bare Next.js page and, if asked, another checkout.
import { chromium } from "@playwright/test";
import { packageRoot } from "@/lib/platform/process/package-root";
import { findChromium } from "@/test/programs";
import { createStores } from "@/test/stores";
import type { Target } from "../report";
import type { Bench } from "../suite";
import { measureLoad, measureScriptTimes } from "./browser";
import { measureRendering } from "./render";
import type { Subject } from "./server";
import { startBare } from "./start-bare";
import { startCheckout, type Viewers } from "./start-checkout";
import { printFigures, targetsOf, type Figures } from "./targets";

interface Options {
  replies: number;
  /** The folder of another checkout, which has been built. */
  against: string | undefined;
}

export async function measurePages(bench: Bench, { replies, against }: Options): Promise<Target[]> {
  const { settings, defer } = bench;
  const bare = await startBare(defer);
  const checkout = { name: "Dogear", folder: packageRoot, settings };
  const ours = await startCheckout(checkout, replies, defer);
  const other = against ? await startOther(against, replies, bench) : undefined;
  const subjects = [ours.visitor, ours.member];
  if (other) subjects.push(other.visitor, other.member);

  const renderings = await measureRendering(bare, subjects, replies);
  const browser = await chromium.launch({ executablePath: findChromium() });
  defer(() => browser.close());
  const scriptTimes = await measureScriptTimes(browser, [bare, ...subjects]);

  async function figuresOf(subject: Subject): Promise<Figures> {
    const { milliseconds = NaN, bytes = NaN } = renderings.get(subject) ?? {};
    return {
      name: subject.name,
      cpuMs: milliseconds,
      htmlBytes: bytes,
      scriptMs: scriptTimes.get(subject) ?? NaN,
      ...(await measureLoad(browser, subject)),
    };
  }
  const bothOf = async ({ visitor, member }: Viewers): Promise<[Figures, Figures]> => [
    await figuresOf(visitor),
    await figuresOf(member),
  ];

  const results = {
    bare: await figuresOf(bare),
    ours: await bothOf(ours),
    other: other && (await bothOf(other)),
  };
  printFigures(results);
  return targetsOf(results);
}

async function startOther(folder: string, replies: number, bench: Bench): Promise<Viewers> {
  const { settings, remove } = await createStores(bench.postgresUrl, { redis: true });
  bench.defer(remove);
  return startCheckout({ name: "The other checkout", folder, settings }, replies, bench.defer);
}
