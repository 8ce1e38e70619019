import { useTranslations } from "next-intl";
import { useState, type ReactNode, type RefObject } from "react";
import { Button } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { moveWithArrows } from "./arrows";
import { EmojiPicker } from "./emoji-picker";
import { FORMATS, insert, type Format } from "./formatting";

function shortcutOf(format: Format): string {
  const { key, shift } = FORMATS[format];
  const isApple = /Mac|iP/.test(navigator.userAgent);
  return [isApple ? "⌘" : "Ctrl", ...(shift ? ["Shift"] : []), key.at(-1)].join("+");
}

export function Toolbar({ area }: { area: RefObject<HTMLTextAreaElement | null> }): ReactNode {
  const t = useTranslations();
  const [isPicking, setPicking] = useState(false);
  function stopPicking(emoji?: string): void {
    setPicking(false);
    area.current?.focus();
    if (area.current && emoji) insert(area.current, emoji);
  }

  return (
    <>
      <div
        role="toolbar"
        aria-label={t("composer.formatting")}
        onKeyDown={moveWithArrows}
        // The text keeps the focus, and a phone its keyboard.
        onMouseDown={(event) => event.preventDefault()}
        className="flex px-0.5 pb-0.5"
      >
        {(Object.keys(FORMATS) as Format[]).map((format, at) => (
          <Button
            key={format}
            look="quiet"
            aria-label={t(`composer.formats.${format}`)}
            title={`${t(`composer.formats.${format}`)} (${shortcutOf(format)})`}
            tabIndex={at === 0 ? 0 : -1}
            onClick={() => area.current && FORMATS[format].apply(area.current)}
            className="shrink pointer-coarse:min-w-9 pointer-coarse:basis-11"
          >
            <Icon name={format} />
          </Button>
        ))}
        <Button
          look="quiet"
          aria-label={t("emoji.title")}
          title={t("emoji.title")}
          aria-expanded={isPicking}
          tabIndex={-1}
          onClick={() => (isPicking ? stopPicking() : setPicking(true))}
        >
          <Icon name="emoji" />
        </Button>
      </div>
      {isPicking && <EmojiPicker onPick={stopPicking} onClose={() => stopPicking()} />}
    </>
  );
}
