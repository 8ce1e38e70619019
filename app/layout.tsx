import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { FirstFrame } from "@/components/list/screen/first-frame";
import { Providers } from "@/components/site/providers";
import { Words } from "@/components/site/words";
import { signedIn } from "@/lib/accounts/viewer";
import { listForumLinks } from "@/lib/content/forums/forum-links";
import { moderatesAnything } from "@/lib/content/forums/forum-moderators";
import { getBadges } from "@/lib/delivery/notifications/badges";
import { demoSetting } from "@/lib/lab/demo/demo";
import { countWaiting } from "@/lib/moderation/waiting";
import { runtime } from "@/lib/platform/process/runtime";
import { localeOf } from "@/lib/platform/requests/locale";
import { nonceIn } from "@/lib/platform/requests/nonce";
import { themeOf } from "@/lib/platform/requests/theme";
import { accentStyle } from "@/lib/site/look/accent";
import { site } from "@/lib/site/site";
import { FONT_CLASSES } from "./_lib/fonts";
import { faviconOf, iconUrl, identityOf } from "./_lib/identity";
import { currentViewer } from "./_lib/request";
import { WORDS_FILES } from "./_lib/words-file";
// Named here, these go into the one script that all pages share. A thread's page brings the frame and the list.
import "@/components/content/forums/thread-page";
import "@/components/discovery/search/marked-post";
import "./error";
import "./not-found";
import "./globals.css";

export const dynamic = "force-dynamic";

export async function generateMetadata(): Promise<Metadata> {
  const settings = await site.read();
  const { name } = settings;
  return {
    ...faviconOf(settings),
    title: { default: name, template: `%s · ${name.replaceAll("%s", "%\u200Bs")}` },
    metadataBase: new URL(runtime().config.url),
  };
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const viewer = await currentViewer();
  const [settings, demo, forums, badges, queues] = await Promise.all([
    site.read(),
    demoSetting.read(),
    listForumLinks(viewer),
    viewer.id === null ? undefined : getBadges(viewer),
    (await moderatesAnything(viewer)) ? countWaiting(signedIn(viewer)) : undefined,
  ]);
  const waiting = queues && queues.queue + queues.messages + queues.pending;
  const theme = themeOf((await cookies()).get("theme")?.value);
  const request = await headers();
  const locale = localeOf(request);
  // `FirstFrame` sets an attribute on <html> before React starts.
  return (
    <html
      lang={locale}
      data-theme={theme}
      className={FONT_CLASSES}
      style={settings.accent ? accentStyle(settings.accent) : undefined}
      suppressHydrationWarning
    >
      <head>
        <link rel="manifest" href="/manifest.webmanifest" />
        <link rel="apple-touch-icon" href={iconUrl(settings, "apple-touch.png")} />
      </head>
      <body>
        <FirstFrame nonce={nonceIn(request.get("content-security-policy"))} />
        <Words locale={locale} path={WORDS_FILES[locale].path}>
          <Providers
            site={{
              ...identityOf(settings),
              viewer,
              forums: settings.forum ? forums : [],
              waiting,
              isDemo: demo !== undefined,
            }}
            badges={badges}
          >
            {children}
          </Providers>
        </Words>
      </body>
    </html>
  );
}
