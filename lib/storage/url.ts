import { runtime } from "@/lib/platform/runtime";

/** On the site's own origin, to which a browser sends its cookie. */
export const privateUrlOf = (name: string): string => `/media/${name}`;

export const publicUrlOf = (name: string): string =>
  (runtime().config.mediaOrigin ?? "") + privateUrlOf(name);
