import { Command, Option } from "commander";
import { ROLES } from "@/db/schema/accounts";
import type { Role } from "@/lib/accounts/account";
import { messageOf, rootCause } from "@/lib/platform/errors";
import packageJson from "@/package.json";
import type { ImportOptions } from "./commands/import";
import type { StartOptions } from "./commands/start";

// A command is loaded only when it runs, so that `token` does not wait for Next.
const program = new Command("dogear")
  .description(packageJson.description)
  .version(packageJson.version)
  .showSuggestionAfterError(false);

program
  .command("start")
  .description("serve the site and run its jobs")
  .option("--demo", "fill an empty database with generated content")
  .option("--fresh", "delete the embedded database first")
  .option("--dev", "reload pages and routes as their source changes")
  .action(async (options: StartOptions) => (await import("./commands/start")).start(options));

program
  .command("import")
  .description("import records or a Stack Exchange dump; running it again adds only what is new")
  .argument("<path>", "a file or a folder; the format is detected")
  .option("--forum <slug>", "the forum for threads that name none; created if missing")
  .option("--json", "print the result as JSON")
  .action(async (path: string, options: ImportOptions) =>
    (await import("./commands/import")).runImport(path, options),
  );

program
  .command("token")
  .description("print one API token a line, creating accounts that are missing")
  .argument("<handle...>")
  .addOption(new Option("--role <role>", "also give the accounts this role").choices(ROLES))
  .action(async (handles: string[], options: { role?: Role }) =>
    (await import("./commands/token")).token(handles, options),
  );

program
  .command("check")
  .description("compare lists, slices, counts and caches with the content")
  .option("--repair", "put right what disagrees")
  .action(async (options: { repair?: boolean }) =>
    (await import("./commands/check")).check(options),
  );

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${messageOf(rootCause(error)).replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
}
// Next keeps handles open. Exiting waits for stdout, which is asynchronous when it is a pipe.
process.stdout.write("", () => process.exit());
