// The addresses in a forum's posts: links to the forum itself, and its uploads.
import { posix } from "node:path";
import { isPageOfDiscourse, pathOfPlace, placeIn } from "@/lib/transfer/records/discourse-urls";
import type { Person, Post } from "./shapes";

/** Stands for a forum that its files do not name. */
const NOWHERE = "https://forum.invalid";
/** Such a file may be on a CDN. */
const STORED_FILE = /\/(original|optimized)\/\d+X\/(\w\/)*[\da-f]{40}[\w.]*$/;
const AVATAR_PIXELS = "240";

export interface Addresses {
  /** The address in full, or its path if the forum's own address is unknown. */
  whole(written: string): string;
  /** The path here for a link to something that has moved, and otherwise the whole address. */
  link(written: string): string;
  isUpload(written: string): boolean;
}

/** `hasMoved` tells the topics whose old addresses lead here. */
export function addressesOf(
  forum: string | undefined,
  hasMoved: (topic: number) => boolean,
): Addresses {
  const base = new URL(forum ?? NOWHERE);
  const parse = (written: string): URL | null => URL.parse(written, base);
  // A forum's older links are often http.
  const isOwn = (url: URL | null): url is URL => url?.host === base.host;

  function whole(written: string): string {
    const url = parse(written);
    return url?.origin === NOWHERE ? url.pathname + url.search : (url?.href ?? "");
  }
  return {
    whole,
    link(written) {
      const url = parse(written);
      if (!isOwn(url)) return whole(written);
      const place = placeIn(url.pathname);
      if (place) return hasMoved(place.topic) ? pathOfPlace(place) : whole(written);
      return isPageOfDiscourse(url.pathname) ? url.pathname : whole(written);
    },
    isUpload(written) {
      const url = parse(written);
      return (
        STORED_FILE.test(url?.pathname ?? "") ||
        (isOwn(url) && /\/(secure-(media-)?)?uploads\//.test(url.pathname))
      );
    },
  };
}

/** A topic does not name its forum, but an uploaded avatar's path does, and so does a link that it calls internal. */
export function forumNamedIn({
  avatar_template: avatar,
  link_counts: links,
}: Post): string | undefined {
  const host = /\/user_avatar\/([\w.-]+)\//.exec(avatar ?? "")?.[1];
  if (host) return `https://${host}`;
  const own = links
    .map(({ url, internal }) => internal && URL.parse(url))
    .find((url) => url && placeIn(url.pathname));
  return own ? own.origin : undefined;
}

/** An upload is named by its content or its id, so its last part is enough to find it in a folder. */
export const fileNameOf = (address: string): string =>
  posix
    .basename(URL.parse(address, NOWHERE)?.pathname ?? "")
    .replaceAll(/^\.|[^\w.-]/g, "_")
    .slice(-100);

/** An avatar that is only a letter is not worth bringing. */
export const avatarOf = ({ avatar_template: template }: Person): string | undefined =>
  template?.includes("/user_avatar/") ? template.replace("{size}", AVATAR_PIXELS) : undefined;
