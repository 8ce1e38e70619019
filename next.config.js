/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // Types are checked by `npm run lint`. Checking them here too would slow every first start.
  typescript: { ignoreBuildErrors: true },
  // These are shared with the server's own bundle, through the runtime.
  serverExternalPackages: ["better-auth", "drizzle-orm", "pino"],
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
