import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/site/providers";
import { demoSetting } from "@/lib/demo/demo";
import { currentViewer } from "./_lib/request";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = { title: { default: "Dogear", template: "%s · Dogear" } };

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const viewer = await currentViewer();
  const isDemo = (await demoSetting.read()) !== undefined;
  return (
    <html lang="en">
      <body>
        <Providers viewer={viewer} isDemo={isDemo}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
