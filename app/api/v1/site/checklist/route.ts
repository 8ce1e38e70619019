import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { checklistItemSchema, getChecklist } from "@/lib/moderation/admin/checklist";

export const GET = endpoint({
  summary: "What is done, and what is left to do, before a launch",
  access: "admin",
  answer: z.object({ checklist: z.array(checklistItemSchema) }),
  handle: async () => ({ checklist: await getChecklist() }),
});
