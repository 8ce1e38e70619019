import { z } from "zod";
import { refuseSharedAccount } from "@/lib/accounts/shared-account";
import { archiveBody } from "@/lib/http/archive-body";
import { endpoint } from "@/lib/http/endpoint";
import { refuseIfOff } from "@/lib/site/switched-off";
import {
  findOwnImport,
  ownImportSchema,
  queueImport,
  uploadSchema,
} from "@/lib/transfer/import/uploads";

const answer = z.object({ import: ownImportSchema.nullable() });

export const GET = endpoint({
  summary: "How far the archive that you uploaded last has got",
  access: "member",
  answer,
  handle: async ({ viewer }) => ({ import: await findOwnImport(viewer) }),
});

export const PUT = endpoint({
  summary: "Upload your archive from Mastodon, Twitter, Weibo or another Dogear site",
  access: "member",
  throttle: "archives",
  params: uploadSchema,
  body: archiveBody,
  answer,
  async handle({ viewer, params, body }) {
    await refuseSharedAccount(viewer);
    // An archive holds profile posts.
    await refuseIfOff("timeline");
    await queueImport(viewer, body.path, params);
    return { import: await findOwnImport(viewer) };
  },
});
