import { endpoint } from "@/lib/http/endpoint";
import { COSTS, spendOnLab } from "@/lib/lab/admission";
import { readSchemePage, schemePageSchema, schemeQuerySchema } from "@/lib/lab/scheme-page";

export const GET = endpoint({
  summary: "One page of a timeline, by one scheme",
  access: "lab",
  params: schemeQuerySchema,
  answer: schemePageSchema,
  handle: ({ params }) => spendOnLab(COSTS.read).then(() => readSchemePage(params)),
});
