import { NextIntlClientProvider } from "next-intl";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { LOGGED_ACTIONS } from "@/db/schema/moderation";
import { MESSAGES } from "@/locales/messages";
import { useSentence } from "./log-sentence";

const forums = [{ slug: "help", name: "Help" }];

const ENTRY = {
  actor: { handle: "mod" },
  account: { handle: "ada" },
  postId: "7",
  threadId: "5",
  titles: { 5: "Tea", 6: "<b>" },
  details: {},
};

/** Gives links as Markdown does, and then the names of the details that are left. */
function sentenceOf(entry, locale = "en") {
  function Sentence() {
    const { text, rest } = useSentence({ ...ENTRY, ...entry }, { forums, hasLinks: true });
    return createElement("p", null, text, ...rest.map(([name]) => ` +${name}`));
  }
  const onError = (error) => expect.fail(error.message);
  const settings = { locale, messages: MESSAGES[locale], timeZone: "UTC", onError };
  return renderToStaticMarkup(
    createElement(NextIntlClientProvider, settings, createElement(Sentence)),
  )
    .replaceAll(/<\/?(bdi|p)>/g, "")
    .replaceAll(/<a href="([^"]*)"[^>]*>(.*?)<\/a>/g, "[$2]($1)")
    .replace("[@mod](/moderation/accounts/mod)", "MOD");
}

test.for([
  [{ action: "lock" }, "MOD locked [Tea](/t/5)."],
  [{ action: "lock", titles: {} }, "MOD locked a thread."],
  [
    { action: "move_thread", details: { to: "help", from: "old" } },
    "MOD moved [Tea](/t/5) from [old](/f/old) to [Help](/f/help).",
  ],
  [
    { action: "move_posts", details: { to: "5", from: "6, 4", posts: "7, 8" } },
    "MOD moved [2 posts](/p/7) from [&lt;b&gt;](/t/6), a thread to [Tea](/t/5).",
  ],
  [
    { action: "take_down", actor: null, account: { handle: "~1" }, details: { reason: "Spam" } },
    "The classifier took down [a post](/p/7/history) by a deleted account. +reason",
  ],
  [
    { action: "set_role", details: { to: "admin", from: "member" } },
    "MOD changed the role of [@ada](/moderation/accounts/ada) from Member to Admin.",
  ],
])("%j is told as a sentence with links", ([entry, sentence]) =>
  expect(sentenceOf(entry)).toBe(sentence),
);

test.for(Object.keys(MESSAGES))(
  "every action has a sentence in %s that says who acted",
  (locale) => {
    for (const action of LOGGED_ACTIONS) {
      const names = MESSAGES[locale].moderation.deeds[action].matchAll(/\{(\w+)[,}]/g);
      const details = Object.fromEntries([...names].map(([, name]) => [name, "2"]));
      expect(sentenceOf({ action, details }, locale), action).toContain("MOD");
    }
  },
);
