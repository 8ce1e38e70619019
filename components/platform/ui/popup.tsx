import {
  useEffectEvent,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import { Icon, type IconName } from "./icon";

const MARGIN = 8;
const CONTROLS = "a, button, select, input";

export interface PopupProps {
  /** The button that opened it. */
  opener: HTMLElement;
  onClose(): void;
}

export const RULE = <hr className="my-1.5 border-line" />;

/** A menu beside its button. Choosing an item, pressing Escape or going elsewhere closes it. */
export function Popup({
  opener,
  onClose,
  children,
}: PopupProps & { children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const closeIfOutside = useEffectEvent(({ type, target }: Event) => {
    if ([opener, box.current].some((part) => part?.contains(target as Node))) return;
    onClose();
    // A press on plain text only closes the menu. It must not also open that post.
    if (
      type === "pointerdown" &&
      target instanceof Element &&
      !target.closest("a, button, label, input, summary")
    ) {
      target.addEventListener("click", (click) => click.preventDefault(), { once: true });
    }
  });

  useLayoutEffect(() => {
    const popup = box.current;
    if (!popup) return;
    popup.showPopover();
    const follow = (): void => placeBeside(opener, popup);
    follow();
    controlsIn(popup)[0]?.focus({ preventScroll: true });

    const listening = new AbortController();
    const options = { signal: listening.signal };
    for (const type of ["scroll", "resize"]) addEventListener(type, follow, options);
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, (event) => closeIfOutside(event), options);
    return () => listening.abort();
  }, [opener]);

  function close(): void {
    opener.focus({ preventScroll: true });
    onClose();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      event.stopPropagation();
      close();
    }
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const controls = controlsIn(event.currentTarget);
    controls.at((controls.indexOf(event.target as HTMLElement) + step) % controls.length)?.focus();
  }

  return (
    <div
      ref={box}
      popover="manual"
      onKeyDown={onKeyDown}
      onClick={({ target }: MouseEvent) => (target as Element).closest("button") && close()}
      className="card pointer-events-auto inset-auto m-0 max-h-[calc(100dvh-1rem)] w-64 overflow-y-auto p-1.5 font-sans text-ink shadow-xl"
    >
      {children}
    </div>
  );
}

function controlsIn(popup: HTMLElement): HTMLElement[] {
  return [...popup.querySelectorAll<HTMLElement>(CONTROLS)].filter((it) => it.offsetWidth > 0);
}

/** Below the button if there is room, or else above it, and always inside the window. */
function placeBeside(opener: HTMLElement, popup: HTMLElement): void {
  const { top, bottom, right } = opener.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popup;
  const y = bottom + height + 2 * MARGIN < innerHeight ? bottom + 4 : top - height - 4;
  popup.style.top = `${Math.max(Math.min(y, innerHeight - height - MARGIN), MARGIN)}px`;
  popup.style.left = `${Math.max(right - width, MARGIN)}px`;
}

type MenuItemProps = { icon: IconName; label: string } & ({ href: string } | { onClick(): void });

export function MenuItem({ icon, label, ...action }: MenuItemProps): ReactNode {
  const Tag = "href" in action ? "a" : "button";
  return (
    <Tag className="menu-item" {...action}>
      <Icon name={icon} />
      {label}
    </Tag>
  );
}
