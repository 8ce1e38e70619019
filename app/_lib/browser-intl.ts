// Stands in for next-intl in the browser. Its own entry always brings `useFormatter`, which no page uses.
export {
  IntlProvider as NextIntlClientProvider,
  useLocale,
  useMessages,
  useTranslations,
} from "use-intl/react";
