// What a member's phone and security key do.
import { createHash, createHmac, generateKeyPairSync, randomBytes, sign } from "node:crypto";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** An authenticator app's code, as RFC 6238 has it. `steps` of 1 gives the next code. */
export function appCode(secret: string, steps = 0): string {
  const bits = [...secret].map((it) => BASE32.indexOf(it).toString(2).padStart(5, "0")).join("");
  const key = Buffer.from(bits.match(/.{8}/g)?.map((byte) => parseInt(byte, 2)) ?? []);
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + steps));
  const digest = createHmac("sha1", key).update(counter).digest();
  return String((digest.readUInt32BE(digest.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(
    6,
    "0",
  );
}

interface Ceremony {
  challenge: string;
  origin?: string;
  /** Whether the device asked for its PIN. */
  isUnlocked?: boolean;
}

const sha256 = (data: string | Buffer): Buffer => createHash("sha256").update(data).digest();
const hex = (digits: string): Buffer => Buffer.from(digits, "hex");

/** An Ed25519 passkey for a site. It answers as `navigator.credentials` does. */
export function newPasskey(site: string): Record<"create" | "get", (ceremony: Ceremony) => object> {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const id = randomBytes(16);
  const head = (flags: number): Buffer =>
    Buffer.concat([sha256(new URL(site).hostname), Buffer.of(flags, 0, 0, 0, 0)]);
  const clientData = (type: string, { challenge, origin = site }: Ceremony): Buffer =>
    Buffer.from(JSON.stringify({ type, challenge, origin }));
  const credential = (parts: Record<string, Buffer>): object => ({
    id: id.toString("base64url"),
    rawId: id.toString("base64url"),
    type: "public-key",
    response: Object.fromEntries(
      Object.entries(parts).map(([name, it]) => [name, it.toString("base64url")]),
    ),
  });

  return {
    create(ceremony) {
      // In CBOR: a COSE key, inside { fmt: "none", attStmt: {}, authData }.
      const key = [
        hex("a4010103272006215820"),
        publicKey.export({ type: "spki", format: "der" }).subarray(-32),
      ];
      const data = Buffer.concat([
        head(0x45),
        Buffer.alloc(16),
        Buffer.of(0, id.length),
        id,
        ...key,
      ]);
      const wrapper = hex("a363666d74646e6f6e656761747453746d74a068617574684461746158");
      return credential({
        clientDataJSON: clientData("webauthn.create", ceremony),
        attestationObject: Buffer.concat([wrapper, Buffer.of(data.length), data]),
      });
    },
    get(ceremony) {
      const clientDataJSON = clientData("webauthn.get", ceremony);
      const authenticatorData = head(ceremony.isUnlocked === false ? 0x01 : 0x05);
      const signature = sign(
        null,
        Buffer.concat([authenticatorData, sha256(clientDataJSON)]),
        privateKey,
      );
      return credential({ clientDataJSON, authenticatorData, signature });
    },
  };
}
