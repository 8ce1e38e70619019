import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode, SubmitEvent } from "react";
import { Button } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";

interface GoToProps extends Pick<ComponentProps<"form">, "action" | "className" | "children"> {
  label: string;
  /** The query parameter that the box is sent as, without scripts. */
  name?: string;
  /** Goes where the text says, or returns a sentence that says why it leads nowhere. */
  go(text: string): string | undefined;
}

export function GoTo({ label, name, go, className, children, action }: GoToProps): ReactNode {
  const t = useTranslations("list");

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const box = event.currentTarget.querySelector("input");
    if (!box) return;
    box.setCustomValidity(go(box.value) ?? "");
    if (!box.reportValidity()) return;
    box.value = "";
    box.blur();
  }

  // The form does not validate itself, so that the same text can be tried again once the dates have loaded.
  return (
    <form
      {...{ action, onSubmit }}
      noValidate
      className={`relative flex min-w-0 items-center gap-2 ${className}`}
    >
      <Icon name="go" className="pointer-events-none absolute left-2.5 text-muted" />
      <input
        name={name}
        aria-label={label}
        placeholder={label}
        enterKeyHint="go"
        autoComplete="off"
        onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
        className="h-10 w-full min-w-0 rounded-[0.625rem] bg-wash pr-1 pl-8 text-detail placeholder:text-muted max-lg:h-11 lg:border lg:border-line lg:bg-card"
      />
      <Button type="submit" className="h-11 lg:hidden">
        {t("go")}
      </Button>
      {children}
    </form>
  );
}
