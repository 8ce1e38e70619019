import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { MAX_POLL_OPTIONS } from "@/lib/platform/limits";
import { SMALL_INPUT } from "../../platform/ui/field";
import { Checkbox } from "../../platform/ui/fields";
import { isComposing } from "../../platform/ui/form";
import type { PollDraft } from "./drafts";
import { localOf } from "./writing";

export const NEW_POLL: PollDraft = { options: [], multiple: false };

/** There is always an empty field for one more option. Empty fields are not sent. */
export function PollEditor({
  poll,
  onChange,
}: {
  poll: PollDraft;
  onChange(poll: PollDraft): void;
}): ReactNode {
  const t = useTranslations("polls");
  const filled = poll.options.findLastIndex(Boolean) + 1;
  const length = Math.min(Math.max(filled + 1, 2), MAX_POLL_OPTIONS);
  const options = Array.from({ length }, (_, at) => poll.options[at] ?? "");
  const isShort = options.filter((option) => option.trim()).length < 2;

  return (
    <fieldset aria-label={t("poll")} className="space-y-2 rounded-lg border border-line p-3">
      {options.map((option, at) => (
        <input
          key={at}
          dir="auto"
          aria-label={t("option", { number: at + 1 })}
          placeholder={t(at < 2 || at < filled ? "option" : "anotherOption", { number: at + 1 })}
          value={option}
          required={isShort && at < 2}
          onChange={({ target }) => onChange({ ...poll, options: options.with(at, target.value) })}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.ctrlKey || event.metaKey || isComposing(event))
              return;
            event.preventDefault();
            (event.currentTarget.nextElementSibling as HTMLElement).focus();
          }}
          className={SMALL_INPUT}
        />
      ))}
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <Checkbox
          checked={poll.multiple}
          onChange={({ target }) => onChange({ ...poll, multiple: target.checked })}
        >
          {t("multiple")}
        </Checkbox>
        <label className="flex flex-wrap items-center gap-x-2 text-sm text-muted">
          {t("closesAt")}
          <input
            type="datetime-local"
            value={poll.closesAt ?? ""}
            min={localOf(new Date())}
            max="9999-12-30T00:00"
            onChange={({ target }) => onChange({ ...poll, closesAt: target.value })}
            className="h-9 rounded-lg border border-line bg-card px-2 text-ink"
          />
        </label>
      </div>
    </fieldset>
  );
}
