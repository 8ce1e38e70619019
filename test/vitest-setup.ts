import type { TestProject } from "vitest/node";
import { writeRouteTable } from "@/bin/route-table";
import { startTestPostgres } from "./stores";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string | undefined;
    /** Those of a Citus cluster, whose coordinator is at `postgresUrl`. */
    workerUrls: string[];
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  writeRouteTable();
  const postgres = await startTestPostgres();
  project.provide("postgresUrl", postgres?.url);
  project.provide("workerUrls", []);
  return async () => postgres?.stop();
}
