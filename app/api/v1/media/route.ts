import { z } from "zod";
import { prepareUpload, uploadMedia } from "@/lib/content/media/upload";
import { mediaSchema } from "@/lib/content/media/view";
import { file } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_FILE_NAME_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";

export const POST = endpoint({
  summary: "Upload an image, a video or a download, to attach to a post",
  access: "member",
  params: z.object({
    name: textUpTo(MAX_FILE_NAME_CHARACTERS).optional().describe("What a download is saved as."),
  }),
  body: file,
  status: 201,
  answer: z.object({ media: mediaSchema }),
  prepare: prepareUpload,
  handle: async ({ viewer, params, prepared }) => ({
    media: await uploadMedia(viewer, prepared, params.name),
  }),
});
