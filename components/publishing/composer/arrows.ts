import type { KeyboardEvent } from "react";

/** For a row or a grid of buttons that is one stop of the Tab key. */
export function moveWithArrows(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const inRow = buttons.filter(({ offsetTop }) => offsetTop === buttons[0]?.offsetTop).length;
  const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: inRow, ArrowUp: -inRow }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}
