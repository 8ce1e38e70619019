import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { Icon, type IconName } from "./icon";

/** Sets the CSS variable `--dock` to the sheet's height, so that the page can keep its content clear of the sheet. */
function publishHeight(sheet: HTMLElement): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--dock", `${sheet.offsetHeight}px`));
  observer.observe(sheet);
  return () => {
    observer.disconnect();
    style.removeProperty("--dock");
  };
}

interface SheetProps {
  label: string;
  /** Called when another sheet opens. */
  onClose(): void;
  children: ReactNode;
}

let closeOpenSheet: (() => void) | undefined;

/** A sheet along the bottom of the column. The page behind still scrolls. Only one is open at a time. */
export function Sheet({ label, onClose, children }: SheetProps): ReactNode {
  const giveWay = useEffectEvent(onClose);
  useLayoutEffect(() => {
    closeOpenSheet?.();
    const close = (closeOpenSheet = () => giveWay());
    return () => void (closeOpenSheet === close && (closeOpenSheet = undefined));
  }, []);

  return createPortal(
    <section data-cover ref={publishHeight} aria-label={label} className="dock">
      <p aria-hidden className="caption mb-2">
        {label}
      </p>
      {children}
    </section>,
    document.body,
  );
}

/** Gives the focus back to the button of a sheet that has closed, unless something else has taken it. */
export function focusIfLost(button: HTMLElement | null | undefined): void {
  if (document.activeElement === document.body) button?.focus();
}

export interface OpenerProps {
  label: string;
  icon: IconName;
  /** It stands in the top bar, where a phone has room only for its icon. */
  isInTopBar?: boolean;
}

interface DockProps extends OpenerProps {
  isOpen: boolean;
  onChange(isOpen: boolean): void;
  children: ReactNode;
}

export const openerStyle = ({ isInTopBar }: OpenerProps): string =>
  isInTopBar ? "button framed max-sm:border-0 max-sm:px-0" : "button solid";

export function OpenerLabel({ label, icon, isInTopBar }: OpenerProps): ReactNode {
  return (
    <>
      <Icon name={icon} />
      <span className={isInTopBar ? "max-sm:sr-only" : undefined}>{label}</span>
    </>
  );
}

/** A button that opens a sheet. It is the page's main way to write, which the R key presses. */
export function Dock({ isOpen, onChange, children, ...opener }: DockProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && !isOpen) focusIfLost(button.current);
    wasOpen.current = isOpen;
  }, [isOpen]);

  if (isOpen)
    return (
      <Sheet label={opener.label} onClose={() => onChange(false)}>
        {children}
      </Sheet>
    );
  return (
    <button ref={button} data-opener onClick={() => onChange(true)} className={openerStyle(opener)}>
      <OpenerLabel {...opener} />
    </button>
  );
}
