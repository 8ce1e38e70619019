import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { storableText } from "@/lib/platform/validation";
import { removePasskey } from "@/lib/sign-in/passkeys";

export const DELETE = endpoint({
  summary: "Remove a passkey, unless it is your last way to sign in",
  access: "recent",
  params: z.object({ id: storableText }),
  handle: ({ viewer, credential, params }) =>
    removePasskey({ member: viewer, credential }, params.id),
});
