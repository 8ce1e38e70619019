// Audits every list that a Dogear's own OpenAPI description names.
import { z } from "zod";
import type { Audit, Run } from "../verdict";
import { auditList } from "./audit-list";
import { MEMBER_FIXTURES } from "./member-fixtures";
import { MEMBERSHIP_FIXTURES } from "./membership-fixtures";
import { POST_FIXTURES } from "./post-fixtures";
import { STAFF_FIXTURES } from "./staff-fixtures";
import type { Workspace } from "./workspace";

const FIXTURES = [...POST_FIXTURES, ...MEMBER_FIXTURES, ...STAFF_FIXTURES, ...MEMBERSHIP_FIXTURES];
/** A job cannot be made to fail through the API. */
const SKIPPED = ["/failed-jobs"];

const parameterSchema = z.object({
  name: z.string(),
  schema: z.object({ enum: z.array(z.unknown()).optional(), const: z.unknown().optional() }),
});
const descriptionSchema = z.object({
  paths: z.record(
    z.string(),
    z.object({ get: z.object({ parameters: z.array(parameterSchema) }).optional() }),
  ),
});

/** Audits the routes that contain `only`. `onAudit` hears of each list as it is finished. The caller cleans up. */
export async function auditSite(
  space: Workspace,
  only: string,
  onAudit: (audit: Audit) => void,
): Promise<Pick<Run, "audits" | "skipped">> {
  const all = listRoutesOf(await space.admin.call("GET", "/openapi.json"));
  const routes = new Map([...all].filter(([route]) => route.includes(only)));
  if (routes.size === 0) throw new Error(`--only: no list of the site has "${only}" in its route.`);
  const audits: Audit[] = [];
  for (const fixture of FIXTURES) {
    const orders = routes.get(fixture.route);
    for await (const audit of orders ? auditList(space, fixture, orders) : []) {
      audits.push(audit);
      onAudit(audit);
    }
  }

  for (const list of routes.keys()) {
    if (SKIPPED.includes(list) || FIXTURES.some(({ route }) => route === list)) continue;
    audits.push({ list, walks: [], faults: [], disturbances: 0, doubt: "unknownList" });
  }
  return { audits, skipped: SKIPPED.filter((route) => routes.has(route)) };
}

/** Each route that takes a pin, with its orders. */
function listRoutesOf(description: unknown): Map<string, string[]> {
  const routes = new Map<string, string[]>();
  for (const [route, { get }] of Object.entries(descriptionSchema.parse(description).paths)) {
    const named = (name: string): z.output<typeof parameterSchema> | undefined =>
      get?.parameters.find((parameter) => parameter.name === name);
    const order = named("order")?.schema;
    if (named("pin") && order) routes.set(route, (order.enum ?? [order.const]).map(String));
  }
  return routes;
}
