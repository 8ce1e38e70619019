import {
  choicesSchema,
  getChoices,
  setChoices,
  switchChoices,
  switchesSchema,
} from "@/lib/delivery/notifications/choices";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

export const GET = endpoint({
  summary: "What you are not notified of",
  access: "member",
  answer: choicesSchema,
  handle: ({ viewer }) => getChoices(viewer),
});

export const PUT = endpoint({
  summary: "Choose what you are not notified of",
  access: "reader",
  body: json(choicesSchema.partial({ byMail: true })),
  handle: ({ viewer, body }) => setChoices(viewer.id, body),
});

export const PATCH = endpoint({
  summary: "Switch some kinds of notification on or off",
  access: "reader",
  body: json(switchesSchema),
  handle: ({ viewer, body }) => switchChoices(viewer.id, body),
});
