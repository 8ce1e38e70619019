import { z } from "zod";
import { FAULTS, SCHEMES, TROUBLES } from "./names";
import { setupSchema } from "./timeline";

const markedSchema = z.object({
  id: z.string(),
  mark: z
    .enum(["right", "gone", ...FAULTS])
    .describe("A `lost` post was not given: it stands where it should have been."),
});
export type Marked = z.output<typeof markedSchema>;

const faultsSchema = z.record(z.enum(FAULTS), z.array(z.string()));
export type Faults = z.output<typeof faultsSchema>;

const columnSchema = z.object({
  turns: z.array(z.object({ arrived: z.array(markedSchema), page: z.array(markedSchema) })),
  hasEnded: z.boolean(),
  faults: faultsSchema,
  sql: z.object({ page: z.array(z.string()), arrived: z.array(z.string()) }),
});
export type Column = z.output<typeof columnSchema>;

const timelineSchema = z.object({
  id: z.string(),
  setup: setupSchema,
  posts: z
    .array(z.object({ id: z.string(), time: z.iso.datetime(), isLive: z.boolean() }))
    .describe("The true list."),
  steps: z.array(z.object({ action: z.enum(["turn", ...TROUBLES]), posts: z.array(z.string()) })),
  schemes: z.record(z.enum(SCHEMES), columnSchema),
});
export type TimelineView = z.output<typeof timelineSchema>;

export const timelineAnswerSchema = z.object({ timeline: timelineSchema });

export const runsSchema = z.object({
  runs: z.array(
    z.object({ trouble: z.enum(TROUBLES), faults: z.record(z.enum(SCHEMES), faultsSchema) }),
  ),
});
export type Runs = z.output<typeof runsSchema>;
