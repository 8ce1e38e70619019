import { endpoint } from "@/lib/http/endpoint";
import { COSTS, spendOnLab } from "@/lib/lab/admission";
import { depthSchema, measureDepth } from "@/lib/lab/depth";

export const POST = endpoint({
  summary: "Measure how long a page takes at each depth",
  access: "lab",
  answer: depthSchema,
  handle: () => spendOnLab(COSTS.measurement).then(measureDepth),
});
