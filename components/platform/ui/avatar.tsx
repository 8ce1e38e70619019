import { clsx } from "clsx";
import type { CSSProperties, ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";

/** The colour of an account that has no picture. */
export function hueOf({ handle }: Account): CSSProperties {
  const hue = [...handle].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return { "--hue": hue } as CSSProperties;
}

/** A font size in `className` scales it. */
export function Avatar({
  account,
  className,
}: {
  account: Account;
  className?: string;
}): ReactNode {
  const look = clsx("avatar", className);
  if (account.avatar) return <img src={account.avatar} alt="" loading="lazy" className={look} />;
  const [letter] = account.name.trim().toUpperCase();
  return <span aria-hidden data-letter={letter} style={hueOf(account)} className={look} />;
}
