const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const TEST = "\\.test\\.ts$";
const within = (path) => ({ path, pathNot: TEST });
const OWN_CODE = "^(app|bench|components|db|e2e|lib|server|test)/";

/** `from` may import, of the project's own code, only from `allowed`. */
const only = (from, ...allowed) =>
  forbid(`${from}-imports-downward`, within(`^${from}/`), {
    path: OWN_CODE,
    pathNot: `^(${[from, ...allowed].join("|")})/`,
  });

// Each feature may import those before it, so that features form no cycle.
const FEATURES =
  `ids lists audit site storage mail accounts audit-log counters follows media posts comments reactions forums
  profiles webhooks sign-in reviews publishing live messages notifications hot feeds search
  relations dog-ears leaderboards moderation
  admin jobs removal records import export backup demo traffic lab http`.split(/\s+/);

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("no-unresolved", {}, { couldNotResolve: true }),
    only("db"),
    only("lib/platform", "db"),
    ...FEATURES.map((feature, index) => {
      const earlier = FEATURES.slice(0, index).map((name) => `lib/${name}`);
      return only(`lib/${feature}`, ...earlier, "lib/platform", "db");
    }),
    forbid(
      "every-feature-is-listed-above",
      { path: "^lib/", pathNot: `^lib/(platform|${FEATURES.join("|")})/` },
      {},
    ),
    only("components", "lib"),
    only("app", "components", "lib"),
    only("server", "app", "lib", "db"),
    forbid("no-sql-in-routes-or-pages", within("^(app|components)/"), {
      path: "^node_modules/(drizzle-orm|pg)/",
    }),
    forbid(
      "only-the-engine-touches-its-tables",
      { pathNot: ["^lib/lists/", TEST] },
      { path: "^db/schema/lists" },
    ),
    forbid("the-browser-gets-only-types-from-the-server", within("^components/"), {
      path: "^lib/",
      pathNot:
        "^lib/(platform/(collections|errors|limits|time)|accounts/roles|posts/(rules|lifecycle|excerpt)|live/protocol|lab/names)\\.ts$",
      dependencyTypesNot: ["type-only"],
    }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
