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

// The folders of `lib/`, in order. Each may import only from those above it.
const LAYERS = [
  "platform",
  "lists",
  "accounts",
  "access",
  "site",
  "sign-in",
  "content",
  "publishing",
  "delivery",
  "discovery",
  "moderation",
  "transfer",
  "lab",
  "http",
].map((name) => `lib/${name}`);

// These have no server code, so the browser may run them too.
const SHARED_WITH_THE_BROWSER = [
  "platform/(characters|collections|errors|limits|page-sizes|time)",
  "access/(roles|status|writing)",
  "site/(parts|documents|look/(accent|palette))",
  "content/posts/lifecycle",
  "content/markdown/(excerpt|folded|from-html|handles|scripts)",
  "delivery/live/protocol",
  "lab/names",
];

// These reach no connection and no process state.
const PURE_PLATFORM =
  "characters|collections|errors|limits|page-sizes|time|validation|ids/(id|key)|postgres/fragments|process/state";

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    forbid("no-cycles-of-types-in-platform", { path: "^lib/platform/" }, { circular: true }),
    forbid("no-unresolved", {}, { couldNotResolve: true }),
    only("db"),
    ...LAYERS.map((layer, index) => only(layer, ...LAYERS.slice(0, index), "db")),
    forbid("every-folder-is-a-layer", { path: "^lib/", pathNot: `^(${LAYERS.join("|")})/` }, {}),
    forbid("http-knows-nothing-of-the-lab", within("^lib/http/"), { path: "^lib/lab/" }),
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
    forbid("the-engine-is-given-its-host", within("^lib/lists/"), {
      path: "^lib/platform/",
      pathNot: `^lib/platform/(${PURE_PLATFORM})\\.ts$`,
      dependencyTypesNot: ["type-only"],
    }),
    forbid(
      "pure-modules-stay-pure",
      { path: `^lib/platform/(${PURE_PLATFORM})\\.ts$` },
      { path: "^lib/platform/process/runtime", reachable: true },
    ),
    forbid("the-browser-gets-only-types-from-the-server", within("^components/"), {
      path: "^lib/",
      pathNot: `^lib/(${SHARED_WITH_THE_BROWSER.join("|")})\\.ts$`,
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
