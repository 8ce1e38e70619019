// What the toolbar does to a text. The edits go through the browser, so that Undo takes them back.
import type { KeyboardEvent } from "react";
import { getFieldSelection, insertTextIntoField, wrapFieldSelection } from "text-field-edit";

type Area = HTMLTextAreaElement;

export const isAddress = (text: string): boolean => /^https?:\/\/\S+$/i.test(text);

/** Whether the end of this text lies inside code. */
export function isInCode(before: string): boolean {
  const isOdd = (found: unknown[] | null): boolean => (found?.length ?? 0) % 2 === 1;
  return (
    isOdd(before.match(/^```/gm)) || isOdd(before.slice(before.lastIndexOf("\n") + 1).match(/`/g))
  );
}

/** Replaces a part of the text, and leaves the caret after it. */
export function replaceRange(area: Area, from: number, to: number, text: string): void {
  area.focus();
  area.setSelectionRange(from, to);
  insertTextIntoField(area, text);
}

export const insert = (area: Area, text: string): void =>
  replaceRange(area, area.selectionStart, area.selectionEnd, text);

/** Inserts a paragraph of its own. */
export function insertBlock(area: Area, block: string): void {
  const before = area.value.slice(0, area.selectionStart);
  const gap = before === "" || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  insert(area, `${gap}${block}\n\n`);
}

/** Two stars are bold, and so are no italics. */
function endsWithMarks(text: string, marks: string): boolean {
  return text.endsWith(marks) && !(marks === "*" && /(?<!\*)\*\*$/.test(text.slice(-3)));
}

/** Puts the marks around the selection, or takes them away. At the end of marked text, it steps out of the marks. */
function toggleMarks(area: Area, marks: string): void {
  // Markdown wants no space inside the marks, and a double click often selects one.
  const selected = getFieldSelection(area);
  const text = selected.trim();
  const from = area.selectionStart + selected.length - selected.trimStart().length;
  const to = from + text.length;
  const [before, after] = [area.value.slice(0, from), area.value.slice(to)];
  const closing = /^(\*+|`)/.exec(after)?.[0] ?? "";
  area.focus();

  if (endsWithMarks(before, marks) && after.startsWith(marks)) {
    replaceKeepingSelected(area, from - marks.length, to + marks.length, text);
  } else if (text === "" && /\S/.test(before.slice(-1)) && endsWithMarks(closing, marks)) {
    area.setSelectionRange(to + marks.length, to + marks.length);
  } else if (text.includes("\n") || isMarked(text, marks)) {
    replaceKeepingSelected(area, from, to, toggleEachLine(text, marks));
  } else {
    area.setSelectionRange(from, to);
    wrapFieldSelection(area, marks);
  }
}

const isMarked = (line: string, marks: string): boolean =>
  line.startsWith(marks) && endsWithMarks(line.slice(marks.length), marks);

/** Marks do not reach from one paragraph into the next. */
const toggleEachLine = (text: string, marks: string): string =>
  text.replace(/\S(?:.*\S)?/g, (line) =>
    isMarked(line, marks) ? line.slice(marks.length, -marks.length) : marks + line + marks,
  );

function replaceKeepingSelected(area: Area, from: number, to: number, text: string): void {
  replaceRange(area, from, to, text);
  area.setSelectionRange(from, from + text.length);
}

/** Starts each selected line with the prefix, or takes it away. */
function togglePrefix(area: Area, prefix: string): void {
  const { value, selectionStart, selectionEnd } = area;
  const from = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const to = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
  const lines = value.slice(from, to).split("\n");
  const hasPrefix = lines.every((line) => line.startsWith(prefix));
  const changed = lines.map((line) => (hasPrefix ? line.slice(prefix.length) : prefix + line));
  const replace = lines.length > 1 ? replaceKeepingSelected : replaceRange;
  replace(area, from, to, changed.join("\n"));
}

/** It leaves the caret where the label or the address is still to be typed. A selected address is the link's own. */
export function makeLink(area: Area, given = ""): void {
  const selected = getFieldSelection(area);
  const [text, address] = !given && isAddress(selected) ? ["", selected] : [selected, given];
  const label = text.replaceAll(/[[\]]/g, "\\$&");
  const start = area.selectionStart;
  insert(area, `[${label}](${address.replaceAll("(", "%28").replaceAll(")", "%29")})`);
  const caret = label ? area.selectionStart - 1 : start + 1;
  if (!given) area.setSelectionRange(caret, caret);
}

function makeCode(area: Area): void {
  const code = getFieldSelection(area);
  if (code.includes("\n")) insertBlock(area, `\`\`\`\n${code.replace(/\n$/, "")}\n\`\`\``);
  else toggleMarks(area, "`");
}

/** `key` is the key that goes with Ctrl or ⌘, as `KeyboardEvent.code` names it. Those with `shift` need Shift too. */
export const FORMATS = {
  bold: { key: "KeyB", shift: false, apply: (area: Area) => toggleMarks(area, "**") },
  italic: { key: "KeyI", shift: false, apply: (area: Area) => toggleMarks(area, "*") },
  link: { key: "KeyK", shift: false, apply: (area: Area) => makeLink(area) },
  code: { key: "KeyE", shift: false, apply: makeCode },
  quote: { key: "Digit9", shift: true, apply: (area: Area) => togglePrefix(area, "> ") },
  list: { key: "Digit8", shift: true, apply: (area: Area) => togglePrefix(area, "- ") },
};
export type Format = keyof typeof FORMATS;

/** A letter goes by what is printed on its key, unless the keyboard has no Latin letters. */
export function formatFor({
  key,
  code,
  shiftKey,
}: Pick<KeyboardEvent, "key" | "code" | "shiftKey">): Format | undefined {
  const pressed = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
  return (Object.keys(FORMATS) as Format[]).find(
    (name) => FORMATS[name].key === pressed && FORMATS[name].shift === shiftKey,
  );
}
