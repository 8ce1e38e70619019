import { useEffect, useEffectEvent } from "react";

/** Binds single-key shortcuts. They are ignored while the reader is typing or has a menu open. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input, textarea, select");
    const shortcut = shortcuts[event.key];
    if (!shortcut || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "?" && document.querySelector(":popover-open, :modal")) return;
    event.preventDefault();
    shortcut();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
