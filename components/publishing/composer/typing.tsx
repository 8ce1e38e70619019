import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../../platform/ui/button";
import { useDraft } from "./drafts";

/** Stands in for a composer while its code is fetched, so that nothing that is typed meanwhile is lost. */
export function Typing({ purpose }: { purpose: string }): ReactNode {
  const t = useTranslations("site");
  const { body, change, wantsFocus } = useDraft(purpose);
  const close = (): void => change({ isOpen: false });
  return (
    <div className="space-y-15" onKeyDown={({ key }) => key === "Escape" && close()}>
      <textarea
        aria-busy
        dir="auto"
        autoFocus={wantsFocus()}
        value={body}
        onFocus={({ target }) => target.setSelectionRange(body.length, body.length)}
        onChange={({ target }) => change({ body: target.value })}
        className="card block min-h-28 w-full rounded-lg px-3 py-2"
      />
      <Button look="quiet" onClick={close}>
        {t("cancel")}
      </Button>
    </div>
  );
}
