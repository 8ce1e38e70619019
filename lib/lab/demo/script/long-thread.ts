import type { Reply } from "./script";

export const LONG_THREAD_REF = "long-thread";

export const OPENING_REPLIES: Reply[] = [
  {
    by: "margin_notes",
    likes: 12,
    body: "*Middlemarch*, chapter twenty. Dorothea is crying in Rome, and I have underlined so much that it would be quicker to mark the rest.",
  },
  { by: "yedu", likes: 7, body: "《浮生六记》，读到芸娘女扮男装去看庙会。薄薄一本，打算慢慢读。" },
  {
    by: "overdue",
    likes: 15,
    body: "*Moby-Dick*, due back last Thursday. We have not met the whale yet.",
    comments: [
      {
        by: "window_seat",
        body: "You have about four hundred pages of rope to get through first.",
        likes: 6,
      },
    ],
  },
  {
    by: "slow_walker",
    likes: 4,
    body: "A guide to the footpaths, fifty years out of date. Half of the pubs are gone, but the hills are accurate.",
  },
  {
    by: "last_chapter",
    likes: 9,
    quoting: "We have not met the whale yet.",
    body: "I can tell you how that goes, if it would save you the fine.",
  },
  {
    by: "second_hand",
    likes: 8,
    pictures: ["shelf-autumn"],
    body: "Nothing yet. I am standing in front of this, choosing.",
  },
  {
    by: "spare_screws",
    likes: 5,
    body: "Does the service manual for a sewing machine count? It has a strong sense of place.",
  },
  {
    by: "night_reader",
    likes: 10,
    quoting: "Does the service manual for a sewing machine count?",
    body: "Everything counts. I doubt that this thread will reach three pages, so we cannot be fussy.",
  },
];

/** They start at the top of page 1000. */
export const DEEP_REPLIES: Reply[] = [
  {
    by: "margin_notes",
    likes: 14,
    body: "Finished the second volume on the train, and missed my stop doing it. The last forty pages undo everything that the first book promised.",
    comments: [
      { by: "window_seat", body: "How far past your stop?", likes: 1 },
      { by: "margin_notes", body: "I have now seen the depot.", likes: 7 },
    ],
  },
  {
    by: "zhejiao",
    likes: 3,
    body: "泡了一壶白茶，喝到第六泡还有味道。隔了七年再读《西游记》，喜欢的人物全变了。",
  },
  {
    by: "last_chapter",
    likes: 8,
    quoting: "The last forty pages undo everything that the first book promised.",
    body: "That is why I read endings first. @slow_walker thinks it is a crime.",
  },
  {
    ref: "demo-stopped",
    by: "slow_walker",
    likes: 5,
    body: "It is a crime. I have six books on the go, which is four too many, and I have not peeked at one.",
  },
  {
    by: "window_seat",
    likes: 11,
    pictures: ["sea-noon"],
    body: "Back to the sea stories this week, with a view to match.",
  },
  {
    by: "night_reader",
    likes: 23,
    body: "This is page 1000, by the way. I once said that we would not reach three. Thank you all for proving me wrong, one paragraph at a time.",
  },
  { by: "chake", likes: 6, body: "一千页了。茶都换了好几季，人还是这些人，真好。" },
  {
    by: "overdue",
    likes: 9,
    quoting: "I once said that we would not reach three.",
    body: "And I am still on *Moby-Dick*.",
  },
];

export const LATEST_REPLIES: Reply[] = [
  {
    by: "second_hand",
    likes: 4,
    body: "A book of letters between two gardeners. Nothing happens except spring, eleven times.",
  },
  {
    by: "yedu",
    likes: 2,
    body: "《陶庵梦忆》，今晚读《湖心亭看雪》。一百多个字，读完屋里都安静了。",
  },
  { by: "overdue", likes: 6, body: "I have news. We have met the whale." },
  {
    by: "night_reader",
    likes: 1,
    quoting: "We have met the whale.",
    body: "Somebody ring the church bells.",
  },
];
