// Loaded into a server. On SIGUSR2 it prints the CPU time of all its threads so far, in milliseconds.
import process from "node:process";

process.on("SIGUSR2", () => {
  const { user, system } = process.cpuUsage();
  process.stdout.write(`cpu ${(user + system) / 1000}\n`);
});
