// What is waiting for the demo member. Posts are named by their refs.
import type { Handle } from "../authors";
import { days, hours, minutes } from "./script";

/** The last post that the member has read, by thread. */
export const DOG_EARS = {
  "long-thread": "demo-stopped",
  "tea-thread": "tea-thread-91",
  "lamp-thread": "lamp-read",
  "belt-thread": "belt-read",
  "gave-up-thread": "gave-up-read",
  "heron-thread": "heron-thread-20",
  "walk-thread": "walk-thread-3",
  "guide-thread": "guide-thread-2",
};

export const WATCHED_THREADS = ["long-thread"];
export const BOOKMARKS = ["grandmother", "ferry", "noodle-thread", "lamp-answer", "guide-thread"];
export const LIKES = ["canal", "grandmother", "lamp-thread", "long-thread-19980"];

export type ScriptedNotification = { isRead?: boolean } & (
  | { kind: "reply" | "mention" | "thread"; subject: string; posts: string[] }
  | { kind: "like"; subject: string; age: number }
  | { kind: "follow"; age: number }
);

export const NOTIFICATIONS: ScriptedNotification[] = [
  { kind: "mention", subject: "ask-demo", posts: ["ask-demo"] },
  { kind: "thread", subject: "belt-thread", posts: ["belt-reply", "belt-reply-2"] },
  { kind: "like", subject: "demo-shelf", age: minutes(25) },
  {
    kind: "reply",
    subject: "demo-shelf",
    posts: ["shelf-comment", "shelf-comment-2"],
    isRead: true,
  },
  { kind: "mention", subject: "lamp-answer", posts: ["lamp-answer"], isRead: true },
  { kind: "follow", age: days(2), isRead: true },
];

export interface ScriptedConversation {
  /** The age of its last message. */
  age: number;
  /** How many of the last messages the member has not read. */
  unread: number;
  messages: [by: Handle, body: string][];
}

export const CONVERSATIONS: ScriptedConversation[] = [
  {
    age: minutes(9),
    unread: 2,
    messages: [
      ["demo", "I have reached page 1000 of your thread. Is there a prize?"],
      ["night_reader", "The prize is page 1001."],
      ["demo", "I walked into that one."],
      ["night_reader", "There is also a spare copy of *The Moonstone*, if you would like it."],
      ["night_reader", "Some corners are folded. I am not sorry."],
    ],
  },
  {
    age: hours(4),
    unread: 0,
    messages: [
      [
        "slow_walker",
        "Who is coming [on Sunday](/t/ref:walk-thread)? I need numbers for the soup.",
      ],
      ["window_seat", "Me, if the 8:52 runs."],
      ["demo", "Count me in. Do I need proper boots?"],
      ["slow_walker", "Yes. There is one field that is mostly an idea."],
      ["demo", "Boots it is."],
    ],
  },
  {
    age: days(2),
    unread: 0,
    messages: [
      ["chake", "欢迎！有空来[茶馆](/f/teahouse)坐坐。"],
      ["demo", "谢谢！我的中文还在学。"],
      ["chake", "不要紧，喝茶不用说话。"],
    ],
  },
];
