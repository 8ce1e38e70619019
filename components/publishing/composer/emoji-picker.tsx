import { useTranslations } from "next-intl";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { recall, remember } from "../../platform/api/storage";
import { SMALL_INPUT } from "../../platform/ui/field";
import { isComposing, Problem } from "../../platform/ui/form";
import { moveWithArrows } from "./arrows";
import { findEmoji, useEmoji, type Emoji } from "./emoji";

/** By Unicode's number for the group. */
const GROUPS = [
  ["smileys", 0, "😀"],
  ["people", 1, "👋"],
  ["nature", 3, "🐻"],
  ["food", 4, "🍎"],
  ["places", 5, "🚗"],
  ["activities", 6, "⚽"],
  ["objects", 7, "💡"],
  ["symbols", 8, "➕"],
  ["flags", 9, "🏁"],
] as const;
const TONES = ["✋", "✋🏻", "✋🏼", "✋🏽", "✋🏾", "✋🏿"];
const MAX_FOUND = 120;

export function EmojiPicker({
  onPick,
  onClose,
}: {
  onPick(emoji: string): void;
  onClose(): void;
}): ReactNode {
  const t = useTranslations("emoji");
  const { data: all = [], error } = useEmoji();
  const [typed, setTyped] = useState("");
  const [group, setGroup] = useState(0);
  const [tone, setTone] = useState(() => recall<number>("localStorage", "skin-tone") ?? 0);
  const shown = typed.trim()
    ? findEmoji(all, typed).slice(0, MAX_FOUND)
    : all.filter((it) => it.group === group);
  const toned = ({ unicode, tones }: Emoji): string => tones[tone - 1] ?? unicode;

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (isComposing(event)) return;
    const isInField = event.target instanceof HTMLInputElement;
    if (event.key === "Escape") onClose();
    else if (isInField && event.key === "Enter" && shown[0]) onPick(toned(shown[0]));
    else if (isInField && event.key === "ArrowDown")
      event.currentTarget.querySelector<HTMLElement>(".emoji-grid button")?.focus();
    else if (!isInField || event.key !== "Enter") return;
    event.preventDefault();
  }

  return (
    <div
      role="group"
      aria-label={t("title")}
      onKeyDown={onKeyDown}
      className="space-y-1 border-t border-line p-2"
    >
      <div className="flex gap-2">
        <input
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          autoFocus={matchMedia("(pointer: fine)").matches}
          className={SMALL_INPUT}
        />
        <select
          aria-label={t("tone")}
          value={tone}
          onChange={({ target }) => {
            setTone(Number(target.value));
            remember("localStorage", "skin-tone", Number(target.value));
          }}
          className="rounded-lg border border-line bg-card px-1"
        >
          {TONES.map((hand, at) => (
            <option key={hand} value={at}>
              {hand}
            </option>
          ))}
        </select>
      </div>
      <div onKeyDown={moveWithArrows} className="flex">
        {GROUPS.map(([name, number, sample]) => (
          <button
            key={name}
            type="button"
            title={t(`groups.${name}`)}
            aria-label={t(`groups.${name}`)}
            aria-pressed={!typed && number === group}
            tabIndex={number === group ? 0 : -1}
            onClick={() => (setGroup(number), setTyped(""))}
            className="h-9 grow border-b-2 border-line aria-pressed:border-accent"
          >
            {sample}
          </button>
        ))}
      </div>
      <div key={typed || group} onKeyDown={moveWithArrows} className="emoji-grid">
        {shown.map((emoji, at) => (
          <button
            key={emoji.unicode}
            type="button"
            title={`${emoji.label} :${emoji.code}:`}
            aria-label={emoji.label}
            tabIndex={at === 0 ? 0 : -1}
            onClick={() => onPick(toned(emoji))}
          >
            {toned(emoji)}
          </button>
        ))}
        {all.length > 0 && shown.length === 0 && (
          <p className="col-span-full p-2 text-sm text-muted">{t("none")}</p>
        )}
      </div>
      <Problem error={error} />
    </div>
  );
}
