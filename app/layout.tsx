import type { Metadata } from "next";
import { cookies } from "next/headers";
import { NextIntlClientProvider } from "next-intl";
import { getLocale, getMessages } from "next-intl/server";
import type { ReactNode } from "react";
import { Providers } from "@/components/site/providers";
import { demoSetting } from "@/lib/demo/demo";
import { runtime } from "@/lib/platform/runtime";
import { currentViewer } from "./_lib/request";
import "./globals.css";

export const dynamic = "force-dynamic";

export function generateMetadata(): Metadata {
  return {
    title: { default: "Dogear", template: "%s · Dogear" },
    metadataBase: new URL(runtime().config.url),
  };
}

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const viewer = await currentViewer();
  const isDemo = (await demoSetting.read()) !== undefined;
  const theme = (await cookies()).get("theme")?.value ?? "auto";
  // The lab has many words, so its page brings them.
  return (
    <html lang={await getLocale()} data-theme={theme}>
      <body>
        <NextIntlClientProvider messages={{ ...(await getMessages()), lab: undefined }}>
          <Providers viewer={viewer} isDemo={isDemo} theme={theme}>
            {children}
          </Providers>
        </NextIntlClientProvider>
      </body>
    </html>
  );
}
