import { printTable, type Target } from "../report";
import { timeTarget } from "../thread/targets";
import type { Load } from "./browser";

const MAX_CPU_RATIO = { visitor: 2.5, member: 3 };
const MAX_HTML_KILOBYTES = 70;
const MAX_SCRIPT_KILOBYTES = 180;
const MAX_SHIFT = 0.02;
const MAX_SHARE_OF_OTHER_SCRIPT_TIME = 0.5;

export interface Figures extends Load {
  name: string;
  cpuMs: number;
  htmlBytes: number;
  scriptMs: number;
}

type Both = [visitor: Figures, member: Figures];

interface Results {
  bare: Figures;
  ours: Both;
  other: Both | undefined;
}

const kilobytes = (bytes: number): string => (bytes / 1000).toFixed(1);

export function printFigures({ bare, ours, other }: Results): void {
  const cpu = ["Server CPU, ms", "Times bare"];
  const script = ["Script time, ms", "Times bare"];
  printTable([
    ["A page of 20", ...cpu, "HTML, kB", "JavaScript, kB", "Shift", ...script],
    ...[bare, ...ours, ...(other ?? [])].map((it) => [
      it.name,
      it.cpuMs.toFixed(1),
      (it.cpuMs / bare.cpuMs).toFixed(2),
      kilobytes(it.htmlBytes),
      kilobytes(it.scriptBytes),
      it.shift.toFixed(4),
      it.scriptMs.toFixed(0),
      (it.scriptMs / bare.scriptMs).toFixed(2),
    ]),
  ]);
}

export function targetsOf({ bare, ours, other }: Results): Target[] {
  const [visitor, member] = ours;
  const worst = (figure: Exclude<keyof Figures, "name">): number =>
    Math.max(visitor[figure], member[figure]);
  const cpu = "Server CPU against a bare page";
  return [
    timeTarget(`${cpu}, visitor`, visitor.cpuMs, bare.cpuMs, MAX_CPU_RATIO.visitor),
    timeTarget(`${cpu}, signed in`, member.cpuMs, bare.cpuMs, MAX_CPU_RATIO.member),
    sizeTarget("HTML of a page of 20", worst("htmlBytes"), MAX_HTML_KILOBYTES),
    sizeTarget("First-load JavaScript, gzipped", worst("scriptBytes"), MAX_SCRIPT_KILOBYTES),
    {
      name: "Layout shift, fonts included",
      wanted: `under ${MAX_SHIFT}`,
      measured: worst("shift").toFixed(4),
      isMet: worst("shift") < MAX_SHIFT,
    },
    ...(other
      ? [scriptTarget("visitor", visitor, other[0]), scriptTarget("signed in", member, other[1])]
      : []),
  ];
}

function sizeTarget(name: string, bytes: number, most: number): Target {
  const measured = `${kilobytes(bytes)} kB`;
  return { name, wanted: `at most ${most} kB`, measured, isMet: bytes <= most * 1000 };
}

function scriptTarget(viewer: string, ours: Figures, other: Figures): Target {
  const name = `Script time against the other checkout, ${viewer}`;
  return timeTarget(name, ours.scriptMs, other.scriptMs, MAX_SHARE_OF_OTHER_SCRIPT_TIME);
}
