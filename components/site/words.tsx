"use client";

import { NextIntlClientProvider, type Locale, type Messages } from "next-intl";
import { use, type ReactNode } from "react";
import { preload } from "react-dom";

const RETRY_MS = 3000;

const loading = new Map<string, Promise<Messages>>();

/** Until the file arrives, the page stays as the server sent it. */
async function download(path: string): Promise<Messages> {
  try {
    return (await (await fetch(path)).json()) as Messages;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return download(path);
  }
}

function load(locale: Locale, path: string): Promise<Messages> {
  const messages =
    loading.get(path) ??
    (typeof window === "undefined"
      ? import("@/locales/messages").then(({ MESSAGES }) => MESSAGES[locale])
      : download(path));
  loading.set(path, messages);
  return messages;
}

interface WordsProps {
  locale: Locale;
  /** Of the file with this language's translations. No page carries them itself. */
  path: string;
  children: ReactNode;
}

export function Words({ locale, path, children }: WordsProps): ReactNode {
  if (typeof window === "undefined") preload(path, { as: "fetch", crossOrigin: "" });
  return (
    <NextIntlClientProvider locale={locale} messages={use(load(locale, path))} timeZone="UTC">
      {children}
    </NextIntlClientProvider>
  );
}
