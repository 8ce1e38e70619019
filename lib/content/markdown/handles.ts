import { MAX_HANDLE_CHARACTERS } from "@/lib/platform/limits";

/** An at sign after one of these is part of an e-mail address or a path. */
export const BEFORE_NO_MENTION = String.raw`[\p{sc=Latin}\d@/]`;
export const HANDLE = String.raw`\w{1,${MAX_HANDLE_CHARACTERS}}`;
