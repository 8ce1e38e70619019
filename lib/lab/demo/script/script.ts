// The posts that a visitor sees first are written out in this folder. The rest of the demo is generated.
import type { PostLocation } from "@/lib/content/posts/location";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/platform/time";
import type { Picture } from "../art/pictures";
import type { Handle } from "../authors";

export interface ScriptedPost {
  by: Handle;
  /** In a link, `ref:NAME` stands for the id of the post with that ref. */
  body: string;
  ref?: string;
  pictures?: Picture[];
  poll?: { options: string[]; votes: number[] };
  likes?: number;
  comments?: ScriptedPost[];
}

export interface ProfilePost extends ScriptedPost {
  /** Milliseconds before the demo was started. */
  age: number;
  place?: PostLocation;
  /** The ref of an earlier post. */
  quote?: string;
  pinned?: boolean;
  repostedBy?: Handle[];
}

export interface Reply extends ScriptedPost {
  /** Words from an earlier reply of the same script. */
  quoting?: string;
}

export interface ScriptedThread extends ScriptedPost {
  ref: string;
  forum: string;
  title: string;
  age: number;
  /** The age of its last reply. */
  quietFor: number;
  /** How many generated replies come before the scripted ones. */
  filler?: number;
  replies: Reply[];
  isPinned?: boolean;
  isLocked?: boolean;
}

export const minutes = (count: number): number => count * MINUTE_MS;
export const hours = (count: number): number => count * HOUR_MS;
export const days = (count: number): number => count * DAY_MS;

export const PLACES = {
  canal: { latitude: 53.74, longitude: -2.01 },
  moor: { latitude: 53.81, longitude: -2.03 },
  market: { latitude: 53.72, longitude: -1.86 },
  harbour: { latitude: 54.49, longitude: -0.61 },
  westLake: { latitude: 30.25, longitude: 120.14 },
  teaHills: { latitude: 30.22, longitude: 120.1 },
};
