// A video is never encoded anew. It only loses the notes that say where and with what it was filmed.
import { createHash } from "node:crypto";
import { openAsBlob } from "node:fs";
import { Refusal } from "@/lib/platform/errors";
import { runTask } from "@/lib/platform/helpers/run-task";
import type { Task } from "@/lib/platform/helpers/task";
import type { Extension } from "./formats";
import type { Stored } from "./stored";

/** An MP4 or a MOV file is a tree of boxes. Notes stand in these, at the top or within one of `CONTAINERS`. */
const NOTES = ["udta", "meta", "uuid", "sefd"];
const CONTAINERS = ["moov", "trak"];
/** A stream that is cut into fragments has two boxes for each second. */
const MAX_BOXES = 20_000;
const MAX_NOTE_BYTES = 16 * 2 ** 20;

interface Box {
  type: string;
  start: number;
  /** Where its content starts. */
  inside: number;
  end: number;
}

interface Survey extends Pick<Stored, "width" | "height" | "codec"> {
  notes: Box[];
}

/** A parser may take long over a damaged file, or crash on it. */
export const surveyTask: Task<{ path: string; hasBoxes: boolean }, Survey> = {
  name: "survey_video",
  helper: "images",
  async run({ path, hasBoxes }) {
    const file = await openAsBlob(path);
    // A video that cannot be read here is still stored. The page then offers its file.
    const facts = await describe(path).catch(() => ({}));
    return { ...facts, notes: hasBoxes ? await findNotes(file) : [] };
  },
};

export async function prepareVideo(
  path: string,
  extension: Extension,
  owner: string,
): Promise<Stored> {
  const order = { path, hasBoxes: extension !== "webm" };
  const { notes, ...facts } = await runTask(surveyTask, order, { owner });
  const content = withoutNotes(await openAsBlob(path), notes);
  const hash = createHash("sha256");
  for await (const bytes of content.stream() as unknown as AsyncIterable<Uint8Array>)
    hash.update(bytes);
  return { ...facts, name: `${hash.digest("hex")}.${extension}`, content };
}

async function describe(path: string): Promise<Omit<Survey, "notes">> {
  const { FilePathSource, Input, MP4, QTFF, WEBM } = await import("mediabunny");
  const input = new Input({ source: new FilePathSource(path), formats: [MP4, QTFF, WEBM] });
  try {
    const track = await input.getPrimaryVideoTrack();
    if (!track) return {};
    const [width, height] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    const isSized = [width, height].every(
      (side) => Number.isInteger(side) && side > 0 && side < 2 ** 16,
    );
    return { ...(isSized && { width, height }), codec: (await track.getCodec()) ?? undefined };
  } finally {
    input.dispose();
  }
}

async function findNotes(file: Blob): Promise<Box[]> {
  const notes: Box[] = [];
  let [boxes, bytes] = [0, 0];
  async function search(from: number, to: number): Promise<void> {
    for (let box = await boxAt(file, from, to); box; box = await boxAt(file, box.end, to)) {
      if (NOTES.includes(box.type)) {
        notes.push(box);
        bytes += box.end - box.start;
      }
      if (++boxes > MAX_BOXES || bytes > MAX_NOTE_BYTES)
        throw new Refusal("invalid_request", "The video is damaged.", { detail: "damaged" });
      if (CONTAINERS.includes(box.type)) await search(box.inside, box.end);
    }
  }
  await search(0, file.size);
  return notes;
}

/** A box starts with its size and its type. Size 1 says that eight more bytes have the size, and 0 that it is the last. */
async function boxAt(file: Blob, start: number, limit: number): Promise<Box | undefined> {
  if (start + 8 > limit) return undefined;
  const head = Buffer.concat([Buffer.from(await file.slice(start, start + 16).arrayBuffer())], 16);
  const short = head.readUInt32BE();
  const size = short === 1 ? Number(head.readBigUInt64BE(8)) : short || limit - start;
  const [inside, end] = [start + (short === 1 ? 16 : 8), Math.min(start + size, limit)];
  return end < inside ? undefined : { type: head.toString("latin1", 4, 8), start, inside, end };
}

/** Each note becomes an empty "free" box of the same size, because other boxes point to positions in the file. */
function withoutNotes(file: Blob, notes: Box[]): Blob {
  const parts = notes.flatMap(({ start, inside, end }, at) => [
    file.slice(notes[at - 1]?.end ?? 0, start + 4),
    "free",
    file.slice(start + 8, inside),
    new Uint8Array(end - inside),
  ]);
  return new Blob([...parts, file.slice(notes.at(-1)?.end ?? 0)]);
}
