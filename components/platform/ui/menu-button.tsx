import { useState, type ReactNode } from "react";
import { buttonStyle } from "./button";
import { Icon } from "./icon";
import type { PopupProps } from "./popup";

interface MenuButtonProps {
  label: string;
  /** Called only while the menu is open. It should render a `Popup`. */
  menu(popup: PopupProps): ReactNode;
  className?: string;
  children?: ReactNode;
}

export function MenuButton({
  label,
  menu,
  className = buttonStyle("quiet"),
  children = <Icon name="more" />,
}: MenuButtonProps): ReactNode {
  const [opener, setOpener] = useState<HTMLElement>();
  return (
    <>
      <button
        title={label}
        aria-label={label}
        aria-expanded={opener !== undefined}
        onClick={({ currentTarget }) => setOpener(opener ? undefined : currentTarget)}
        className={className}
      >
        {children}
      </button>
      {opener && menu({ opener, onClose: () => setOpener(undefined) })}
    </>
  );
}
