import { useEffect, useRef, type ReactNode } from "react";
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

/** A sheet along the bottom of the column. The page behind still scrolls. */
export function Sheet({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return createPortal(
    <section data-cover ref={publishHeight} aria-label={label} className="dock">
      {children}
    </section>,
    document.body,
  );
}

export interface OpenerProps {
  label: string;
  icon: IconName;
  /** It stands in the top bar, where a phone has room only for its icon. */
  isInTopBar?: boolean;
}

interface DockProps extends OpenerProps {
  isOpen: boolean;
  onOpen(): void;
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
export function Dock({ isOpen, onOpen, children, ...opener }: DockProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && !isOpen) button.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);

  if (isOpen) return <Sheet label={opener.label}>{children}</Sheet>;
  return (
    <button ref={button} data-opener onClick={onOpen} className={openerStyle(opener)}>
      <OpenerLabel {...opener} />
    </button>
  );
}
