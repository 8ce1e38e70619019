import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import {
  findSiteImport,
  siteImportSchema,
  startSiteImport,
} from "@/lib/transfer/import/by-admin/site-import";

export const POST = endpoint({
  summary: "Start the import that has been previewed",
  access: "admin",
  answer: z.object({ import: siteImportSchema.nullable() }),
  async handle({ viewer }) {
    await startSiteImport(viewer);
    return { import: await findSiteImport() };
  },
});
