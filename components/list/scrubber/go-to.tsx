import { useTranslations } from "next-intl";
import { useRef, type ComponentProps, type ReactNode, type SubmitEvent } from "react";
import { Button } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { toastUnreachable } from "../../platform/ui/on-demand";

export type Reader = typeof import("./destination");

interface GoToProps extends Pick<ComponentProps<"form">, "action" | "className" | "children"> {
  label: string;
  /** The query parameter that the box is sent as, without scripts. */
  name?: string;
  /** Goes where the text says, or returns a sentence that says why it leads nowhere. */
  go(text: string, reader: Reader): string | undefined;
}

export function GoTo({ label, name, go, className, children, action }: GoToProps): ReactNode {
  const t = useTranslations("list");
  const input = useRef<HTMLInputElement>(null);

  async function follow(box: HTMLInputElement): Promise<void> {
    box.setCustomValidity(go(box.value, await import("./destination")) ?? "");
    if (!box.reportValidity()) return;
    box.value = "";
    box.blur();
  }

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (input.current) follow(input.current).catch(toastUnreachable);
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
        ref={input}
        name={name}
        aria-label={label}
        placeholder={label}
        enterKeyHint="go"
        autoComplete="off"
        onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
        className="go-to"
      />
      <Button type="submit" className="h-11 lg:hidden">
        {t("go")}
      </Button>
      {children}
    </form>
  );
}
