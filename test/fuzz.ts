import fc from "fast-check";

export const FUZZING = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 15),
};

const AWKWARD = [
  ...[
    "",
    " ",
    "\0",
    "\ud800",
    "😀",
    "汉字",
    "\u202e",
    "\r\n",
    "%",
    "\\",
    "'",
    '"',
    "<",
    "&#0;",
    "../",
    "a".repeat(5000),
  ],
  ...[
    "0",
    "-1",
    "1e999",
    "NaN",
    "9223372036854775807",
    "9223372036854775808",
    "null",
    "[]",
    "{}",
    "__proto__",
    "constructor",
  ],
  ...[
    "0000-01-01T00:00:00Z",
    "1969-12-31T23:59:59Z",
    "9999-12-31T23:59:59-23:59",
    "2023-02-30",
    "http://[",
    "\\u0000",
    "\\ud800",
  ],
];

export const awkwardText = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...AWKWARD) },
  fc.string({ unit: "binary" }),
);

/** The text with a few stretches cut out or replaced, or with one of its values replaced. */
export function damaged(text: string): fc.Arbitrary<Buffer> {
  const splice = fc.record({ at: fc.nat(text.length), length: fc.nat(12), put: awkwardText });
  const spliced = fc
    .array(splice, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (it, { at, length, put }) => it.slice(0, at) + put + it.slice(at + length),
        text,
      ),
    );
  const values = [...text.matchAll(/(?<=[:=] ?")[^"]*|(?<=: |,)[^\n",]+/g)];
  const replaced = fc.tuple(fc.nat(values.length), awkwardText).map(([which, put]) => {
    const { index = 0, 0: old = "" } = values[which] ?? {};
    return text.slice(0, index) + put + text.slice(index + old.length);
  });
  return fc.oneof(spliced, replaced).map((it) => Buffer.from(it));
}
