import createNextIntlPlugin from "next-intl/plugin";

/** @type {import("next").NextConfig} */
const config = {
  // Titles and Open Graph tags go in the head for every client, instead of streaming in later.
  htmlLimitedBots: /.*/,
  poweredByHeader: false,
  // `server/http/compress.ts` does it.
  compress: false,
  devIndicators: false,
  // Types are checked by `npm run lint`. Checking them here too would slow every first start.
  typescript: { ignoreBuildErrors: true },
  // These are shared with the server's own bundle, through the runtime.
  serverExternalPackages: [
    "@better-auth/passkey",
    "better-auth",
    "drizzle-orm",
    "nodemailer",
    "pino",
    "prom-client",
  ],
  turbopack: {
    resolveAlias: {
      // Every browser that Next supports has what these polyfills add, apart from `URL.canParse`, which no page uses.
      "../build/polyfills/polyfill-module": "./app/_lib/no-polyfills.ts",
      "next-intl": { browser: "./app/_lib/browser-intl.ts" },
    },
  },
  experimental: {
    // Every page is a new document, so the client router's guesses are never used.
    clientRouterFilter: false,
    optimisticRouting: false,
    varyParams: false,
    // A few large scripts, minified whole, compress better than many small ones.
    turbopackMinifyBeforeChunking: false,
    turbopackCjsTreeShaking: true,
    turbopackChunking: { minChunkSize: 2_000_000, maxMergeChunkSize: 2_000_000, maxChunkSize: 0 },
  },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "x-frame-options", value: "DENY" },
        { key: "referrer-policy", value: "same-origin" },
      ],
    },
  ],
};

export default createNextIntlPlugin({
  requestConfig: "./app/_lib/locale.ts",
  // Parsing the messages at build time keeps their parser out of the browser.
  experimental: {
    messages: { path: "./locales", format: "json", locales: "infer", precompile: true },
  },
})(config);
