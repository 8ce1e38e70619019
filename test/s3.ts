// A throw-away SeaweedFS on loopback, which checks signatures as any S3 store does.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import type { Settings } from "./dogear";
import { weedProgram } from "./programs";
import { freePorts, stopProcess, tempFolder, waitForOutput } from "./servers";

const PORT_FLAGS = ["master", "volume", "filer", "s3"].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

export async function startS3(): Promise<{ settings: Settings; stop(): Promise<void> }> {
  if (!weedProgram) throw new Error("SeaweedFS is not installed.");
  const folder = tempFolder();
  const [accessKey, secretKey] = ["dogear", randomBytes(12).toString("hex")];
  const identity = { name: "dogear", credentials: [{ accessKey, secretKey }], actions: ["Admin"] };
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities: [identity] }));

  const free = await freePorts(PORT_FLAGS.length);
  const ports = Object.fromEntries(PORT_FLAGS.map((flag, at) => [flag, free[at]]));
  const options = {
    ...ports,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    dir: folder,
    s3: true,
    "s3.config": "s3.json",
    "s3.port.iceberg": 0,
    "s3.localSocket": "s3.sock",
    "filer.localSocket": "filer.sock",
    "master.peers": "none",
    "master.telemetry": false,
    "master.volumeSizeLimitMB": 64,
    "volume.max": 16,
    "volume.minFreeSpace": 0,
  };
  const flags = Object.entries(options).map(([name, value]) => `-${name}=${value}`);
  const child = spawn(weedProgram, ["server", ...flags], { cwd: folder });
  await waitForOutput(child, /Start Seaweed S3 API Server/);

  const url = `http://127.0.0.1:${ports["s3.port"]}/media`;
  const client = new AwsClient({
    accessKeyId: accessKey,
    secretAccessKey: secretKey,
    service: "s3",
    region: "us-east-1",
  });
  const made = await client.fetch(url, { method: "PUT" });
  if (!made.ok) throw new Error(`No bucket was made: ${await made.text()}`);
  return {
    settings: { DOGEAR_S3_URL: url, DOGEAR_S3_KEY_ID: accessKey, DOGEAR_S3_SECRET: secretKey },
    async stop() {
      await stopProcess(child, "SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
