import { createTranslator } from "next-intl";
import { expect, test } from "vitest";
import en from "./en.json";
import zh from "./zh.json";

const flatten = (messages, path = "") =>
  Object.entries(messages).flatMap(([name, value]) =>
    typeof value === "string" ? [[path + name, value]] : flatten(value, `${path}${name}.`),
  );
const namesIn = (text, pattern) =>
  [...new Set([...text.matchAll(pattern)].map(([, name]) => name))].sort();
// In `one {post}`, the braces hold a plural form.
const argumentsOf = (text) => namesIn(text, /(?<!(?:plural, one|\} other) )\{(\w+)[,}]/g);
const tagsOf = (text) => namesIn(text, /<(\w+)>/g);

test("both catalogues have the same messages, with the same arguments", () => {
  const outline = (messages) =>
    flatten(messages).map(([key, text]) => [key, argumentsOf(text), tagsOf(text)]);
  expect(outline(zh)).toEqual(outline(en));
});

test("every message can be formatted, and every Chinese one is in Chinese", () => {
  for (const [locale, messages] of [
    ["en", en],
    ["zh-CN", zh],
  ]) {
    const t = createTranslator({
      locale,
      messages,
      onError: (error) => expect.fail(error.message),
    });
    for (const [key, text] of flatten(messages)) {
      const formatted = t.markup(
        key,
        Object.fromEntries([
          ...argumentsOf(text).map((name) => [name, 2]),
          ...tagsOf(text).map((name) => [name, String]),
        ]),
      );
      expect(/\p{Script=Han}/u.test(formatted), key).toBe(locale === "zh-CN");
    }
  }
});
