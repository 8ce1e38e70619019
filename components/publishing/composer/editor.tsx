import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import {
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
} from "react";
import { directionOf } from "@/lib/content/markdown/scripts";
import { isComposing } from "../../platform/ui/form";
import {
  beginningAtEnd,
  isFirstMeant,
  useCompletions,
  type Beginning,
  type Completion,
} from "./completions";
import { formatFor, FORMATS, replaceRange } from "./formatting";
import { pasteAsMarkdown } from "./paste";
import { Toolbar } from "./toolbar";

interface EditorProps {
  label: string;
  value: string;
  isRequired: boolean;
  onChange(value: string): void;
  claimFocus(): boolean;
  /** For a composer that inserts text too. */
  area?: RefObject<HTMLTextAreaElement | null>;
}

/** A text area for Markdown, with its toolbar. It completes `@handle`, `#tag` and `:emoji:`. */
export function Editor({
  label,
  value,
  isRequired,
  onChange,
  claimFocus,
  ...props
}: EditorProps): ReactNode {
  const t = useTranslations("composer");
  const own = useRef<HTMLTextAreaElement>(null);
  const { area = own } = props;
  const listId = useId();
  const [beginning, setBeginning] = useState<Beginning>();
  const [chosen, setChosen] = useState(0);
  const completions = useCompletions(beginning);

  // Take the focus when the editor opens, and when a quote is added to it from elsewhere on the page.
  const shouldFocus = useEffectEvent(claimFocus);
  useEffect(() => {
    if (!shouldFocus() || document.activeElement === area.current) return;
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(value.length, value.length);
  }, [value, area]);

  function followCaret({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): void {
    const now =
      selectionStart === selectionEnd ? beginningAtEnd(value.slice(0, selectionStart)) : undefined;
    if (now?.kind === beginning?.kind && now?.typed === beginning?.typed) return;
    setChosen(0);
    setBeginning(now);
  }

  function complete({ text }: Completion, after = " "): void {
    if (!area.current || !beginning) return;
    const caret = area.current.selectionStart;
    replaceRange(area.current, caret - beginning.typed.length - 1, caret, text + after);
    setBeginning(undefined);
  }

  // A whole code, with its second colon, needs no choosing.
  const whole = completions.find(
    ({ note }) => beginning?.kind === "emoji" && note === `:${beginning.typed}`,
  );
  const completeWhole = useEffectEvent(() => whole && complete(whole, ""));
  useEffect(() => void queueMicrotask(completeWhole), [whole?.text]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (isComposing(event) || event.altKey) return;
    const action = event.ctrlKey || event.metaKey ? formattingFor(event) : choosingFor(event.key);
    if (action) event.preventDefault();
    action?.();
  }

  function formattingFor(event: KeyboardEvent<HTMLTextAreaElement>): (() => void) | undefined {
    const format = formatFor(event);
    if (event.key === "Enter") setBeginning(undefined);
    return format && (() => FORMATS[format].apply(event.currentTarget));
  }

  function choosingFor(key: string): (() => void) | undefined {
    const completion = completions[chosen];
    if (!completion || !beginning) return undefined;
    if (key === "Enter" && chosen === 0 && !isFirstMeant(beginning, completions)) return undefined;
    return {
      ArrowDown: () => setChosen((chosen + 1) % completions.length),
      ArrowUp: () => setChosen((chosen + completions.length - 1) % completions.length),
      Enter: () => complete(completion),
      Tab: () => complete(completion),
      Escape: () => setBeginning(undefined),
    }[key];
  }

  const isSuggesting = beginning !== undefined && completions.length > 0;
  return (
    <div className="min-w-0 space-y-1">
      {isSuggesting && (
        <ul
          id={listId}
          role="listbox"
          aria-label={t(`suggestions.${beginning.kind}`)}
          className="rounded-lg border border-line bg-card p-1 text-sm"
        >
          {completions.map((completion, index) => (
            <li
              key={completion.text}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(completion)}
              className={clsx(
                "cursor-pointer truncate rounded px-2 py-1.5",
                index === chosen && "bg-highlight",
              )}
            >
              <bdi className="font-semibold">{completion.text}</bdi>{" "}
              <bdi className="text-muted">{completion.note}</bdi>
            </li>
          ))}
        </ul>
      )}
      <div className="rounded-lg border border-line bg-card outline-offset-2 outline-accent has-[textarea:focus-visible]:outline-2">
        <textarea
          ref={area}
          // "auto" gives each paragraph its own direction, but would take it from a mention.
          dir={value.startsWith("@") && directionOf(value) === "rtl" ? "rtl" : "auto"}
          aria-label={label}
          aria-autocomplete="list"
          aria-controls={isSuggesting ? listId : undefined}
          aria-activedescendant={isSuggesting ? `${listId}-${chosen}` : undefined}
          placeholder={t("placeholder", { label })}
          value={value}
          onChange={({ target }) => onChange(target.value)}
          onSelect={({ currentTarget }) => followCaret(currentTarget)}
          onBlur={() => setBeginning(undefined)}
          onKeyDown={onKeyDown}
          onPaste={pasteAsMarkdown}
          required={isRequired}
          className="block field-sizing-content max-h-[40dvh] min-h-20 w-full resize-none px-3 py-2 outline-none placeholder:text-muted"
        />
        <Toolbar area={area} />
      </div>
    </div>
  );
}
