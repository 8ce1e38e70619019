// The demo's accounts. Every name is plainly made up.
import { SHARED_HANDLE } from "@/lib/accounts/shared-account";
import type { Avatar, Banner } from "./art/pictures";

export interface Author {
  name: string;
  locale: "en" | "zh";
  bio: string;
  avatar: Avatar;
  banner: Banner;
  links?: string[];
  role?: "moderator";
}

export const AUTHORS = {
  night_reader: {
    name: "Night Reader",
    locale: "en",
    bio: "Six books on the go. I fold the corner of the page, and I am not sorry.",
    avatar: "moon",
    banner: "lake-night-banner",
    links: ["https://example.org/reading-log", "https://example.com/canal"],
  },
  margin_notes: {
    name: "Margin Notes",
    locale: "en",
    bio: "Arguing with dead authors, in pencil.",
    avatar: "pencil",
    banner: "tiles-noon-banner",
    links: ["https://example.org/marginalia"],
  },
  slow_walker: {
    name: "Slow Walker",
    locale: "en",
    bio: "Two miles an hour, with stops. I keep this place tidy: ask me if you are lost.",
    avatar: "hill",
    banner: "hills-noon-banner",
    role: "moderator",
  },
  spare_screws: {
    name: "Spare Screws",
    locale: "en",
    bio: "It was already broken when I opened it.",
    avatar: "nut",
    banner: "tiles-autumn-banner",
    links: ["https://example.net/repair-cafe"],
  },
  overdue: {
    name: "Always Overdue",
    locale: "en",
    bio: "The library's most reliable source of income.",
    avatar: "clock",
    banner: "town-dawn-banner",
  },
  window_seat: {
    name: "Window Seat",
    locale: "en",
    bio: "Trains, ferries and whatever goes past them.",
    avatar: "window",
    banner: "sea-dusk-banner",
  },
  second_hand: {
    name: "Second Hand",
    locale: "en",
    bio: "I collect the things that people leave in books.",
    avatar: "books",
    banner: "hills-autumn-banner",
  },
  last_chapter: {
    name: "Last Chapter",
    locale: "en",
    bio: "I read the ending first. It saves worry.",
    avatar: "ribbon",
    banner: "forest-dawn-banner",
  },
  yedu: {
    name: "夜读人",
    locale: "zh",
    bio: "白天上班，晚上读书。灯下一卷，胜过出门。",
    avatar: "lantern",
    banner: "town-night-banner",
    links: ["https://example.org/yedu"],
  },
  zhejiao: {
    name: "书页折角",
    locale: "zh",
    bio: "读到哪里，就折到哪里。",
    avatar: "page",
    banner: "tiles-dawn-banner",
  },
  chake: {
    name: "老茶客",
    locale: "zh",
    bio: "水开了再说。",
    avatar: "cup",
    banner: "forest-noon-banner",
  },
  manzou: {
    name: "慢慢走",
    locale: "zh",
    bio: "不赶路，看看山，看看水。",
    avatar: "leaf",
    banner: "lake-frost-banner",
  },
} satisfies Record<string, Author>;

export const DEMO_MEMBER: Author = {
  name: "Demo Member",
  locale: "en",
  bio: "Anyone can sign in as me. Have a look around.",
  avatar: "sunrise",
  banner: "hills-dusk-banner",
};

export type Handle = keyof typeof AUTHORS | typeof SHARED_HANDLE;
export const CAST: Record<Handle, Author> = { ...AUTHORS, [SHARED_HANDLE]: DEMO_MEMBER };

const HANDLES = Object.keys(AUTHORS) as Handle[];
export const DEMO_AUTHORS: string[] = HANDLES;
/** These have thousands of profile posts. */
export const BUSY_PROFILES: Handle[] = ["night_reader", "yedu"];

export const authorsIn = (locale: Author["locale"]): Handle[] =>
  HANDLES.filter((handle) => CAST[handle].locale === locale);

/** The names of accounts that only like and follow. */
export const READER_NAMES = ["Quiet", "Early", "Drowsy", "Curious", "Patient", "Wandering"].flatMap(
  (manner) =>
    [
      "Heron",
      "Otter",
      "Moth",
      "Badger",
      "Owl",
      "Hedgehog",
      "Snail",
      "Puffin",
      "Newt",
      "Dormouse",
    ].map((animal) => `${manner} ${animal}`),
);
