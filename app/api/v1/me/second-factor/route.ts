import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import {
  getSecondFactor,
  recoveryCodesSchema,
  secondFactorSchema,
  turnOff,
  turnOn,
} from "@/lib/sign-in/second-factor/manage";
import { appCodeSchema } from "@/lib/sign-in/second-factor/meet-challenge";

export const GET = endpoint({
  summary: "Whether your second factor is on",
  access: "owner",
  answer: secondFactorSchema,
  handle: ({ viewer }) => getSecondFactor(viewer),
});

export const PUT = endpoint({
  summary: "Turn your second factor on with a code from your app, and sign out your other devices",
  access: "recent",
  throttle: "signingIn",
  body: json(z.strictObject({ code: appCodeSchema })),
  answer: recoveryCodesSchema,
  handle: (call) => turnOn(call.viewer, call.body.code, call),
});

export const DELETE = endpoint({
  summary: "Turn your second factor off",
  access: "recent",
  handle: ({ viewer, credential }) => turnOff({ member: viewer, credential }),
});
