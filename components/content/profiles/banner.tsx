import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { hueOf } from "../../platform/ui/avatar";

const GRADIENT =
  "bg-[linear-gradient(115deg,oklch(0.42_0.06_var(--hue)),oklch(0.52_0.07_calc(var(--hue)_-_40))_55%,oklch(0.68_0.1_calc(var(--hue)_-_110)))]";

/** Without a picture, it shows the colour of the account's avatar. */
export function Banner({
  profile,
  className,
}: {
  profile: Profile;
  className?: string;
}): ReactNode {
  return (
    <div
      style={hueOf(profile)}
      className={clsx("h-28 overflow-hidden sm:h-40", GRADIENT, className)}
    >
      {profile.banner && <img src={profile.banner} alt="" className="size-full object-cover" />}
    </div>
  );
}
