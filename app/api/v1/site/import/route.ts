import { z } from "zod";
import { archiveBody } from "@/lib/http/archive-body";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import {
  discardSiteImport,
  findSiteImport,
  liveForumSchema,
  previewForum,
  previewUpload,
  siteImportSchema,
  siteUploadSchema,
} from "@/lib/transfer/import/by-admin/site-import";

const answer = z.object({ import: siteImportSchema.nullable() });

export const GET = endpoint({
  summary: "How far the site's latest import has got",
  access: "admin",
  answer,
  handle: async () => ({ import: await findSiteImport() }),
});

export const PUT = endpoint({
  summary: "Upload a community's archive, and preview its import",
  access: "admin",
  params: siteUploadSchema,
  body: archiveBody,
  answer,
  async handle({ params, body }) {
    await previewUpload(body.path, params);
    return { import: await findSiteImport() };
  },
});

export const POST = endpoint({
  summary: "Fetch a running Discourse forum, and preview its import",
  access: "admin",
  body: json(liveForumSchema),
  answer,
  async handle({ body }) {
    await previewForum(body);
    return { import: await findSiteImport() };
  },
});

export const DELETE = endpoint({
  summary: "Stop or discard the site's latest import. What it has written stays",
  access: "admin",
  handle: discardSiteImport,
});
