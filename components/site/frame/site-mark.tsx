import type { ReactNode } from "react";
import { Mark } from "../../platform/ui/icon";
import { useSite } from "../providers";

export function SiteMark({ className = "" }: { className?: string }): ReactNode {
  const { mark } = useSite();
  const style = `site-mark ${className}`;
  return mark ? <img src={mark} alt="" className={style} /> : <Mark className={style} />;
}
