import { z } from "zod";
import { getMutedWords, mutedWordsSchema, setMutedWords } from "@/lib/content/words/muted-words";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

const answer = z.object({ words: z.array(z.string()) });

export const GET = endpoint({
  summary: "The words and phrases that hide posts and threads from you",
  access: "reader",
  answer,
  handle: async ({ viewer }) => ({ words: await getMutedWords(viewer.id) }),
});

export const PUT = endpoint({
  summary: "Replace your muted words",
  access: "reader",
  body: json(z.strictObject({ words: mutedWordsSchema })),
  answer,
  handle: async ({ viewer, body }) => ({ words: await setMutedWords(viewer.id, body.words) }),
});
