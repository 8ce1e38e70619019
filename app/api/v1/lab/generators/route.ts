import { endpoint } from "@/lib/http/endpoint";
import { admitMeasurement } from "@/lib/lab/admission";
import { compareGenerators, comparisonsSchema } from "@/lib/lab/compare-generators";

export const POST = endpoint({
  summary: "Measure the id generators",
  access: "lab",
  answer: comparisonsSchema,
  handle: () => admitMeasurement().then(compareGenerators),
});
