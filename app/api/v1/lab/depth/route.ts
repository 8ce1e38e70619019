import { endpoint } from "@/lib/http/endpoint";
import { admitMeasurement } from "@/lib/lab/admission";
import { depthSchema, measureDepth } from "@/lib/lab/depth";

export const POST = endpoint({
  summary: "Measure how long a page takes at each depth",
  access: "lab",
  answer: depthSchema,
  handle: () => admitMeasurement().then(measureDepth),
});
