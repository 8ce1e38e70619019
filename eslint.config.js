import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**"];

// The ways to decide who may see or do what. Copying `wasPublic` or setting a status is no decision.
const ACCESS_DECISIONS = [
  ":matches(BinaryExpression, SwitchCase, ArrayExpression, CallExpression) > Literal[value='published']",
  "BinaryExpression[operator='!=='] > Literal[value=/^(draft|deleted|taken_down|private)$/]",
  "CallExpression[callee.name=/^(ne|notInArray)$/][arguments.0.property.name='status']",
  ":not(Property) > MemberExpression[property.name='wasPublic']",
  ":matches(ConditionalExpression, IfStatement, LogicalExpression, UnaryExpression) > Identifier[name='wasPublic']",
  "BinaryExpression:has(Identifier[name='role']) > Literal[value=/^(member|moderator|admin)$/]",
  "CallExpression[callee.name=/^(eq|ne|inArray|notInArray)$/][arguments.0.property.name='role']",
  "TemplateElement[value.raw=/'(published|member|moderator|admin)'|was_public|status (<>|!=|not in)/]",
];

export default defineConfig(
  globalIgnores([
    ".next/",
    "dist/",
    ".dogear/",
    "next-env.d.ts",
    "**/*.generated.ts",
    "playwright-report/",
  ]),
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
      // No function here uses `this`, so any may be passed on by itself.
      "@typescript-eslint/unbound-method": "off",
    },
  },
  { files: ["app/**", "components/**"], ...reactHooks.configs.flat.recommended },
  {
    files: ["{app,components,lib}/**/*.{ts,tsx}"],
    ignores: [
      ...TESTS,
      "lib/access/**",
      // It lies below `lib/access`, and keeps the roles and the blocks.
      "lib/accounts/**",
      // The state machine, and the code that builds a post's row or its versions.
      "lib/content/posts/{lifecycle,apply-action,add-posts,versions}.ts",
      "lib/transfer/records/post-from.ts",
      // The lab's own table of made-up posts.
      "lib/lab/{depth,posts,schemes}.ts",
    ],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...ACCESS_DECISIONS.map((selector) => ({ selector, message: "Ask lib/access." })),
      ],
    },
  },
  {
    // These folders deal in posts and threads, for which a role alone is never the rule.
    files: ["lib/{content,publishing,delivery,discovery}/**/*.ts"],
    rules: { "no-restricted-imports": ["error", "@/lib/access/roles"] },
  },
  {
    files: ["{app,components}/**/*.{ts,tsx}"],
    ignores: [
      "components/list/screen/{screen.ts,history.ts,close-on-back.ts,first-frame.tsx}",
      "components/lab/**",
    ],
    rules: {
      "no-restricted-globals": [
        "error",
        ...["history", "scrollBy", "scrollTo"].map((name) => ({
          name,
          message: "Only components/list/screen scrolls a list and writes the history.",
        })),
      ],
    },
  },
  {
    // Outside the TypeScript project, or without annotations.
    files: [...TESTS, "**/*.{js,cjs}", "*.config.ts"],
    extends: [typescript.configs.disableTypeChecked],
    rules: { "@typescript-eslint/explicit-function-return-type": "off" },
  },
  // `tsc` knows Node's globals, and checks these scripts.
  { files: ["bin/**"], rules: { "no-undef": "off" } },
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs" } },
);
