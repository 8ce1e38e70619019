import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { SignInLink } from "../../accounts/sign-in-link";
import { Avatar } from "../../platform/ui/avatar";
import { buttonStyle } from "../../platform/ui/button";
import { Icon } from "../../platform/ui/icon";
import { MenuButton } from "../../platform/ui/menu-button";
import { onDemand } from "../../platform/ui/on-demand";
import { useShortcuts } from "../../platform/ui/use-shortcuts";
import { useSite } from "../providers";

const SiteMenu = onDemand(async () => (await import("./site-menu")).SiteMenu);
const KeyboardHelp = onDemand(async () => (await import("./keyboard-help")).KeyboardHelp);

/** Who is signed in, and the site's menu. It is in the top bar on a phone, and otherwise at the foot of the rail. */
export function AccountButton({ isCrowded }: { isCrowded: boolean }): ReactNode {
  const t = useTranslations();
  const { viewer, waiting } = useSite();
  const [isHelping, setHelping] = useState(false);
  useShortcuts({ "?": () => setHelping(!isHelping) });

  return (
    <div className="account">
      {viewer.id === null && (
        <SignInLink
          className={clsx(
            buttonStyle("solid"),
            "md:max-xl:px-0 xl:grow",
            isCrowded && "max-sm:hidden",
          )}
        >
          <Icon name="signIn" className="max-md:hidden" />
          <span className="md:max-xl:sr-only">{t("accounts.signIn")}</span>
        </SignInLink>
      )}
      <MenuButton
        label={t("site.menu")}
        menu={(popup) => <SiteMenu {...popup} onHelp={() => setHelping(true)} />}
        className={viewer.id === null ? buttonStyle("quiet") : "account-button"}
      >
        {viewer.id !== null && (
          <>
            <Avatar account={viewer} className="text-[0.8125rem]" />
            <span className="min-w-0 grow max-xl:hidden">
              <bdi className="block truncate text-sm/4.5 font-semibold">{viewer.name}</bdi>
              <span className="block truncate text-detail/4.5 text-muted">@{viewer.handle}</span>
            </span>
          </>
        )}
        <Icon
          name={viewer.id === null ? "menu" : "more"}
          className={clsx(viewer.id !== null && "text-lg max-xl:hidden")}
        />
        {Boolean(waiting) && (
          <span className="absolute top-1 left-7 size-2.5 rounded-full bg-accent" />
        )}
      </MenuButton>
      {isHelping && <KeyboardHelp onClose={() => setHelping(false)} />}
    </div>
  );
}
