import { mkdtemp, open, rm, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SiteRecord } from "@/lib/records/record";

/** Records on disk, so that an input is parsed once and cannot change between check and write. */
export interface Spool {
  size: number;
  read(): AsyncGenerator<SiteRecord>;
  close(): Promise<void>;
}

const CHUNK_BYTES = 256 * 1024;

export async function spoolRecords(records: AsyncIterable<SiteRecord>): Promise<Spool> {
  const file = await openNamelessFile();
  let size = 0;
  try {
    let pending = "";
    for await (const record of records) {
      pending += `${JSON.stringify(record)}\n`;
      size++;
      if (pending.length < CHUNK_BYTES) continue;
      await file.appendFile(pending);
      pending = "";
    }
    await file.appendFile(pending);
  } catch (error) {
    await file.close();
    throw error;
  }
  return { size, read: () => readBack(file), close: () => file.close() };
}

async function* readBack(file: FileHandle): AsyncGenerator<SiteRecord> {
  const decoder = new TextDecoder();
  const buffer = Buffer.alloc(CHUNK_BYTES);
  let rest = "";
  for (let position = 0; ;) {
    const { bytesRead } = await file.read({ buffer, position });
    if (bytesRead === 0) return;
    position += bytesRead;
    const lines = (rest + decoder.decode(buffer.subarray(0, bytesRead), { stream: true })).split(
      "\n",
    );
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as SiteRecord;
  }
}

/** Unlinked at once, so that not even a killed import leaves it behind. */
async function openNamelessFile(): Promise<FileHandle> {
  const folder = await mkdtemp(join(tmpdir(), "dogear-import-"));
  const file = await open(join(folder, "records"), "a+");
  await rm(folder, { recursive: true });
  return file;
}
