import { useLocale, useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { isAdmin } from "@/lib/access/roles";
import { SignInLink } from "../../accounts/sign-in-link";
import { api } from "../../platform/api/client";
import { Icon } from "../../platform/ui/icon";
import { MenuItem, Popup, RULE, type PopupProps } from "../../platform/ui/popup";
import { Select } from "../../platform/ui/select";
import { toastError } from "../../platform/ui/toasts";
import { useSite } from "../providers";
import { SiteLinks } from "../site-links";

const THEMES = ["auto", "light", "dark"] as const;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

// Each language is named in that language, so that someone who cannot read the page can find theirs.
const LANGUAGES = [
  { value: "en", label: "English" },
  { value: "zh-CN", label: "简体中文" },
];

function signOut(): void {
  api("POST", "/auth/sign-out").then(() => location.reload(), toastError);
}

export function SiteMenu({ onHelp, ...popup }: PopupProps & { onHelp(): void }): ReactNode {
  const t = useTranslations();
  const { viewer, isDemo, waiting, documents, links, off } = useSite();
  return (
    <Popup {...popup}>
      {viewer.id === null ? (
        <SignInLink className="menu-item sm:hidden">
          <Icon name="signIn" />
          {t("accounts.signIn")}
        </SignInLink>
      ) : (
        <>
          <MenuItem icon="person" href={`/u/${viewer.handle}`} label={t("posts.profile")} />
          <div className="md:hidden">
            {!off.includes("forum") && (
              <>
                <MenuItem icon="unread" href="/unread" label={t("sections.unread")} />
                <MenuItem icon="forums" href="/forums" label={t("sections.forums")} />
              </>
            )}
            <MenuItem icon="bookmark" href="/bookmarks" label={t("sections.bookmarks")} />
          </div>
          <MenuItem icon="draft" href="/drafts" label={t("site.drafts")} />
          <MenuItem icon="settings" href="/settings" label={t("site.settings")} />
        </>
      )}
      {waiting !== undefined && (
        <MenuItem icon="shield" href="/moderation" label={t("site.moderationWith", { waiting })} />
      )}
      {isAdmin(viewer) && <MenuItem icon="tool" href="/admin" label={t("site.admin")} />}
      {(isDemo || isAdmin(viewer)) && <MenuItem icon="lab" href="/lab" label={t("demo.lab")} />}
      <MenuItem icon="keyboard" onClick={onHelp} label={t("keys.title")} />
      {RULE}
      <Preferences />
      {viewer.id !== null && (
        <>
          {RULE}
          <MenuItem icon="signOut" onClick={signOut} label={t("site.signOut")} />
        </>
      )}
      {RULE}
      <SiteLinks {...{ documents, links }} className="px-2.5 py-1" />
    </Popup>
  );
}

/** The language and the theme. They are kept in cookies, so that the server renders the page with them. */
function Preferences(): ReactNode {
  const t = useTranslations("site");
  const locale = useLocale();
  const [theme, setTheme] = useState(document.documentElement.dataset.theme ?? "auto");

  function chooseLanguage(value: string): void {
    setCookie("locale", value);
    location.reload();
  }

  function chooseTheme(value: string): void {
    setCookie("theme", value);
    document.documentElement.setAttribute("data-theme", value);
    setTheme(value);
  }

  const themes = THEMES.map((value) => ({ value, label: t(value) }));
  return (
    <>
      <Select label={t("language")} value={locale} options={LANGUAGES} onChange={chooseLanguage} />
      <Select label={t("theme")} value={theme} options={themes} onChange={chooseTheme} />
    </>
  );
}

function setCookie(name: string, value: string): void {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}
