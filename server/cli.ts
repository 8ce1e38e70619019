import { setFlagsFromString } from "node:v8";
import { Command, Option } from "commander";
import { ROLES } from "@/db/schema/accounts";
import type { Role } from "@/lib/accounts/account";
import { messageOf, rootCause } from "@/lib/platform/errors";
import packageJson from "@/package.json";
import type { AuditFlags } from "./commands/audit";
import type { ImportFlags } from "./commands/import";
import type { StartOptions } from "./commands/start";
import type { TrafficFlags } from "./commands/traffic";

// On a machine with memory to spare, V8 would let the heap grow to four times what is in use.
setFlagsFromString("--heap-growing-percent=100");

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
  .option("--no-worker", "leave the jobs to `dogear worker`")
  .option(
    "--processes <number>",
    "how many processes serve the port; `auto` is one for each core, up to six",
    "1",
  )
  .addOption(new Option("--supervised").hideHelp())
  .action(async (options: StartOptions) => (await import("./commands/start")).start(options));

program
  .command("worker")
  .description("run the site's jobs, without serving it")
  .action(async () => (await import("./commands/worker")).runWorker());

program
  .command("backup")
  .description("save the database and the media in one file, while the site runs")
  .argument("<file>", "a new file, such as site.tar.gz")
  .action(async (path: string) => (await import("./commands/backup")).backUp(path));

program
  .command("restore")
  .description("fill an empty database, embedded or Postgres, and the media store from a backup")
  .argument("<file>")
  .action(async (path: string) => (await import("./commands/backup")).restore(path));

program
  .command("distribute")
  .description("spread the lists over the workers of a Citus cluster, or add workers to it")
  .argument("[worker...]", "host:port, as the coordinator reaches it")
  .action(async (workers: string[]) => (await import("./commands/distribute")).distribute(workers));

program
  .command("import")
  .description(
    "import a Discourse forum, a Mastodon, Twitter or Weibo archive, an mbox, a Stack Exchange dump or records",
  )
  .argument(
    "<path>",
    "a file, a folder or a zip, whose format is detected; or the address of a Discourse forum",
  )
  .option("--as <handle>", "the account that owns a personal archive; created if missing")
  .option(
    "--forum <slug>",
    "the forum for threads that name none, or for all of Discourse's; created if missing",
  )
  .option(
    "--timezone <zone>",
    "of dates that name none (default: Asia/Shanghai for Weibo, UTC for mail)",
  )
  .option("--dry-run", "check the input and report, without writing")
  .option("--json", "print the result as JSON")
  .action(async (path: string, flags: ImportFlags) =>
    (await import("./commands/import")).runImport(path, flags),
  );

program
  .command("export")
  .description("write the site's content to stdout, as records that import reads")
  .option("--user <handle>", "only this account's")
  .action(async (flags: { user?: string }) => (await import("./commands/export")).runExport(flags));

program
  .command("reset-second-factor")
  .description("turn off the second factor of an account that is locked out")
  .argument("<handle>")
  .action(async (handle: string) =>
    (await import("./commands/reset-second-factor")).resetSecondFactor(handle),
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

program
  .command("audit")
  .description("check any paged JSON API for items that are repeated, lost or misordered")
  .argument("[url]", "the list's first page; what the flags leave open is worked out from it")
  .addOption(
    new Option(
      "--site <url>",
      "audit every list of this Dogear, with an admin's DOGEAR_TOKEN",
    ).conflicts(
      "items id next cursorParam link pageParam offsetParam more header between sizeParam size maxPages expect expectOrder".split(
        " ",
      ),
    ),
  )
  .option("--only <text>", "with --site: only the lists whose route contains this text")
  .option("--items <path>", 'dotted path to the items in an answer; "." if it is the array')
  .option("--id <path>", "dotted path to the id in an item")
  .option("--next <path>", "dotted path to the next page's cursor, or to its URL")
  .option("--cursor-param <name>", "the query parameter that takes that cursor")
  .option("--link", "follow the Link header")
  .option("--page-param <name>", "count pages in this parameter, from the URL's value or 1")
  .option("--offset-param <name>", "count items in this parameter")
  .option("--more <path>", "dotted path to a flag that is false on the last page")
  .option("-H, --header <line>", 'send "Name: value"; may be repeated', collect)
  .option("--between <command>", "run it between pages; AUDIT_PAGE is the page just read")
  .option("--size-param <name>", "the page size's parameter; also walks at another size")
  .option("--size <number>", "that other size (default: one less than the URL's)")
  .option("--max-pages <number>", "a longer list counts as endless", "10000")
  .option("--expect <file>", "the ids that the list has at the start: one a line, or a JSON array")
  .option("--expect-order", "the list must also have the order of that file")
  .option("--strict", "exit with 2 if the verdict is inconclusive")
  .option("--html <file>", "also write a page that draws each fault")
  .addOption(new Option("--json", "print the result as JSON").conflicts("junit"))
  .option("--junit", "print the result as JUnit XML")
  .action(async (url: string | undefined, flags: AuditFlags) =>
    (await import("./commands/audit")).runAudit(url, flags),
  );

program
  .command("traffic")
  .description("write to a running site through its API, from a seed; rates are per second")
  .argument("[url]", "the site (default: the one that the settings name)")
  .addOption(new Option("--token <token>", "an admin's API token").env("DOGEAR_TOKEN"))
  .addOption(
    new Option("--thread <id>", "write in this thread (default: a new one)").conflicts("profile"),
  )
  .option("--profile <handle>", "write on this account's profile, creating it if missing")
  .option("--seconds <number>", "how long to go on", "60")
  .option("--seed <number>", "the same seed gives the same writes", "1")
  .option("--posts <rate>", "posts dated now", "2")
  .option("--ties <rate>", "groups of posts that share one instant", "0.2")
  .option("--tie-size <number>", "posts in such a group", "5")
  .option("--backdated <rate>", "posts dated anywhere in the list's past", "0.5")
  .option("--deletions <rate>", "deletions, only of posts that this run wrote", "0.5")
  .option("--likes <rate>", "likes of its own posts and of the list's newest 200", "2")
  .option("--json", "print the ids as JSON")
  .action(async (url: string | undefined, flags: TrafficFlags) =>
    (await import("./commands/traffic")).runTraffic(url, flags),
  );

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${messageOf(rootCause(error)).replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
}
// Next keeps handles open. Exiting waits for stdout, which is asynchronous when it is a pipe.
process.stdout.write("", () => process.exit());
