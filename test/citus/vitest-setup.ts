import type { TestProject } from "vitest/node";
import { writeRouteTable } from "@/bin/route-table";
import { startMachine } from "../servers";
import { NOT_DURABLE } from "../stores";
import { prepareCitus } from "./cluster";

/** They let a test stop a commit between its two phases, and leave it so. */
const STOPPABLE_COMMITS = {
  synchronous_standby_names: "nobody",
  synchronous_commit: "local",
  "citus.recover_2pc_interval": "-1",
};

export default async function setup(project: TestProject): Promise<() => Promise<unknown>> {
  writeRouteTable();
  const machines = await prepareCitus(2, { ...NOT_DURABLE, ...STOPPABLE_COMMITS });
  const servers = await Promise.all(machines.map((machine) => startMachine(machine, "SIGINT")));
  const [coordinator, ...workers] = servers.map(({ url }) => url);
  project.provide("postgresUrl", coordinator);
  project.provide("workerUrls", workers);
  return () => Promise.all(servers.map((server) => server.stop()));
}
