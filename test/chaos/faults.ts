import type { Random } from "@/lib/lab/demo/random";
import { groupBy } from "@/lib/platform/collections";
import { countEntriesOn, distributeSite } from "../citus/cluster";
import { ask } from "../postgres";
import { tell } from "../redis";
import type { Fleet } from "./fleet";
import type { Member, Role } from "./member";

export interface Fault {
  name: string;
  /** Whom it strikes. */
  role: Role | "nobody";
  /** Gives the function that ends it. */
  begin(): Promise<() => unknown>;
}

const WAYS = ["Kill", "Freeze", "Restart"] as const;

function strike(member: Member, way: (typeof WAYS)[number]): Fault {
  async function begin(): Promise<() => unknown> {
    if (way === "Freeze") return (member.freeze(), member.thaw);
    if (way === "Kill") await member.kill();
    else if (!(await member.stop())) throw new Error(`${member.name} did not stop cleanly.`);
    return member.start;
  }
  return { name: `${way} ${member.name}`, role: member.role, begin };
}

/** Each way for each member. A short round has one way for one member of each role. */
export function chooseFaults(members: Member[], random: Random, isShort: boolean): Fault[] {
  const byRole = groupBy(members, ({ role }) => role);
  const urlsOf = (role: Role): string[] => byRole.get(role)?.map(({ url }) => url) ?? [];
  const [replica = ""] = urlsOf("replica");
  const first = random.below(WAYS.length);

  const strikes = isShort
    ? [...byRole.values()].map((alike, at) =>
        strike(random.pick(alike), WAYS[(first + at) % WAYS.length] ?? "Kill"),
      )
    : members.flatMap((member) => WAYS.map((way) => strike(member, way)));
  const flush: Fault = {
    name: "Flush Redis",
    role: "redis",
    async begin() {
      await Promise.all(urlsOf("redis").map((url) => tell(url, "flushall")));
      return () => undefined;
    },
  };
  const lag: Fault = {
    name: "Lag the replica",
    role: "replica",
    async begin() {
      await ask(replica, "select pg_wal_replay_pause()");
      return () => ask(replica, "select pg_wal_replay_resume()");
    },
  };
  return [...strikes, flush, lag]
    .map((fault) => ({ fault, place: random.below(2 ** 30) }))
    .sort((a, b) => a.place - b.place)
    .map(({ fault }) => fault);
}

/** A worker joins the running site, and then each server of the cluster is killed, and each worker frozen or restarted. */
export function chooseCitusFaults({ members, settings }: Fleet): Fault[] {
  const workers = members.filter(({ role }) => role === "citus worker");
  const urls = workers.map(({ url }) => url);
  const join: Fault = {
    name: "Add a Citus worker",
    role: "nobody",
    async begin() {
      await distributeSite(settings, urls.slice(-1));
      const counts = await countEntriesOn(urls, settings);
      if (counts.includes(0)) throw new Error(`A worker has no entries: ${counts.join(", ")}.`);
      return () => console.log(`The workers have ${counts.join(", ")} entries.`);
    },
  };
  const servers = members.filter(({ role }) => role === "citus worker" || role === "primary");
  return [
    join,
    ...servers.map((member) => strike(member, "Kill")),
    ...workers.map((member, at) => strike(member, at === 0 ? "Freeze" : "Restart")),
  ];
}
