// Pins and cursors as clients hold them. They are signed, so the server stores nothing per reader.
import { createHmac, timingSafeEqual } from "node:crypto";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { KEY_BYTES, type Key } from "@/lib/platform/ids/key";
import { host } from "./host";
import { forAudience, type List } from "./list";
import type { MergedPin } from "./merged-pins";
import { EPOCH_BYTES, type Pin } from "./pins";
import type { Order } from "./query";

/** A gap between two items of a pin, and which way to read from it. */
export interface Cursor {
  pin: MergedPin;
  order: Order;
  backward: boolean;
  /** How many items come before the gap. */
  position: number;
  /** The item that the reader has just passed. */
  key: Key;
  /** Set when the items are the arrivals between this pin and `pin`. */
  since?: { pin: MergedPin; total: number };
}

const NUMBER_BYTES = 6;
const SIGNATURE_BYTES = 12;
const ID_BYTES = 8;
/** A token with parts has more fields, and is signed for another purpose. */
const WITH_PARTS = "+";

export function encodePin(pin: MergedPin): string {
  const hasParts = pin.parts.length > 0;
  return seal("pin", pin.list, pinFields(pin, hasParts), hasParts);
}

export function decodePin(list: List, token: string, field: "pin" | "since"): MergedPin {
  return readPin(list, unseal("pin", list, token) ?? refuse(field));
}

/** The order comes first and in the clear, because it decides which list to check the rest against. */
export function encodeCursor({ pin, order, backward, position, key, since }: Cursor): string {
  const hasParts = pin.parts.length + (since?.pin.parts.length ?? 0) > 0;
  const fields = [...pinFields(pin, hasParts), Number(backward), position, key];
  const sinceFields = since ? [...pinFields(since.pin, hasParts), since.total] : [];
  return `${order}.${seal(order, pin.list, [...fields, ...sinceFields], hasParts)}`;
}

export function orderOfCursor(token: string, orders: readonly Order[]): Order {
  return orders.find((order) => token.startsWith(`${order}.`)) ?? refuse("cursor");
}

export function decodeCursor(list: List, order: Order, token: string): Cursor {
  const fields = unseal(order, list, token.slice(order.length + 1)) ?? refuse("cursor");
  return {
    order,
    pin: readPin(list, fields),
    backward: fields.number() === 1,
    position: fields.number(),
    key: fields.hex(KEY_BYTES),
    since: fields.done() ? undefined : { pin: readPin(list, fields), total: fields.number() },
  };
}

/** A whole number, or hex digits. */
type Field = number | string;

interface FieldReader {
  hasParts: boolean;
  hex(bytes: number): string;
  number(): number;
  done(): boolean;
}

const hexOfId = (id: Id): string =>
  BigInt(id)
    .toString(16)
    .padStart(ID_BYTES * 2, "0");
const readId = (fields: FieldReader): Id => BigInt(`0x${fields.hex(ID_BYTES)}`).toString();

function pinFields(pin: MergedPin, hasParts: boolean): Field[] {
  const { epoch, version, size, high, horizon, reader, parts } = pin;
  const fields = [epoch, version, size, high, horizon];
  if (!hasParts) return fields;
  const ofParts = parts.flatMap((it) => [hexOfId(it.audience), it.version, it.size, it.high]);
  return [...fields, hexOfId(reader), parts.length, ...ofParts];
}

function readPin(list: List, fields: FieldReader): MergedPin {
  const readState = (): Pick<Pin, "version" | "size" | "high"> => ({
    version: fields.number(),
    size: fields.number(),
    high: fields.hex(KEY_BYTES),
  });
  const pin = { list, epoch: fields.hex(EPOCH_BYTES), ...readState(), horizon: fields.number() };
  if (!fields.hasParts) return { ...pin, reader: "0", parts: [] };

  const reader = readId(fields);
  const parts = Array.from({ length: fields.number() }, () => {
    const audience = readId(fields);
    return { ...pin, audience, list: forAudience(list, audience), ...readState() };
  });
  return { ...pin, reader, parts };
}

function seal(purpose: string, list: List, fields: Field[], hasParts: boolean): string {
  const toHex = (field: Field): string =>
    typeof field === "string" ? field : field.toString(16).padStart(NUMBER_BYTES * 2, "0");
  const body = Buffer.from(fields.map(toHex).join(""), "hex");
  return Buffer.concat([
    sign(hasParts ? purpose + WITH_PARTS : purpose, list, body),
    body,
  ]).toString("base64url");
}

function unseal(purpose: string, list: List, token: string): FieldReader | undefined {
  const sealed = Buffer.from(token, "base64url");
  // Node's decoder skips what it does not understand, so only a round trip shows such damage.
  if (sealed.length <= SIGNATURE_BYTES || sealed.toString("base64url") !== token) return undefined;
  const isSignedFor = (it: string): boolean =>
    timingSafeEqual(
      sealed.subarray(0, SIGNATURE_BYTES),
      sign(it, list, sealed.subarray(SIGNATURE_BYTES)),
    );
  const hasParts = !isSignedFor(purpose);
  if (hasParts && !isSignedFor(purpose + WITH_PARTS)) return undefined;

  let offset = SIGNATURE_BYTES;
  const hex = (bytes: number): string => sealed.toString("hex", offset, (offset += bytes));
  return {
    hasParts,
    hex,
    number: () => Number.parseInt(hex(NUMBER_BYTES), 16),
    done: () => offset === sealed.length,
  };
}

function sign(purpose: string, list: List, body: Buffer): Buffer {
  const hmac = createHmac("sha256", host().secret()).update(`list:${purpose}:${list.id}:`);
  return hmac.update(body).digest().subarray(0, SIGNATURE_BYTES);
}

function refuse(field: string): never {
  throw new Refusal("invalid_cursor", `${field}: is damaged, or belongs to another list`);
}
