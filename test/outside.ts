// What a site signs people in through, on loopback: a real SMTP server, an SMS hook and an OpenID provider.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import {
  OAuth2Issuer,
  OAuth2Service,
  type MutableResponse,
  type MutableToken,
} from "oauth2-mock-server";
import { Webhook } from "standardwebhooks";
import type { Settings } from "./dogear";
import { mailpitProgram } from "./programs";
import { freePorts, serve, stopProcess, waitForOutput } from "./servers";

export interface Outside {
  settings: Settings;
  /** Where to read what was sent. There is no `mail` without Mailpit. */
  inboxes: { mail?: string; sms: string };
  stop(): Promise<void>;
}

interface Service {
  url: string;
  settings: Settings;
  stop(): Promise<void>;
}

export interface Received {
  subject?: string;
  text: string;
  headers?: Record<string, string[]>;
}

/** Neither takes anything for these. */
export const UNDELIVERABLE = { email: "nobody@refused.example", phone: "+12025550100" };

export async function startOutside(): Promise<Outside> {
  const [mail, sms, provider] = await Promise.all([
    startMailpit(),
    startSmsHook(),
    startProvider(),
  ]);
  return {
    settings: { ...mail?.settings, ...sms.settings, ...provider.settings },
    inboxes: { mail: mail?.url, sms: sms.url },
    stop: async () => void (await Promise.all([mail?.stop(), sms.stop(), provider.stop()])),
  };
}

/** What an e-mail address or a phone number has been sent, newest first. */
export async function receivedBy(
  { mail, sms }: Outside["inboxes"],
  address: string,
): Promise<Received[]> {
  const get = async <T>(url: string): Promise<T> => (await fetch(url)).json() as Promise<T>;
  if (!address.includes("@")) return get(`${sms}/${address}`);

  const query = new URLSearchParams({ query: `to:${address}` });
  const { messages } = await get<{ messages: { ID: string }[] }>(`${mail}/api/v1/search?${query}`);
  return Promise.all(
    messages.map(async ({ ID }) => {
      const url = `${mail}/api/v1/message/${ID}`;
      const { Subject, Text } = await get<{ Subject: string; Text: string }>(url);
      return {
        subject: Subject,
        text: Text,
        headers: await get<Received["headers"]>(`${url}/headers`),
      };
    }),
  );
}

export async function codeSentTo(
  inboxes: Outside["inboxes"],
  address: string,
): Promise<string | undefined> {
  return /^\d{6}/.exec((await receivedBy(inboxes, address))[0]?.text ?? "")?.[0];
}

export const otherThan = (code: string): string => (code === "000000" ? "000001" : "000000");

async function startMailpit(): Promise<Service | undefined> {
  if (!mailpitProgram) return undefined;
  const [http, smtp] = (await freePorts(2)).map((port) => `127.0.0.1:${port}`);
  const flags = [
    `--listen=${http}`,
    `--smtp=${smtp}`,
    "--smtp-allowed-recipients=@mail\\.example$",
  ];
  const child = spawn(mailpitProgram, [...flags, "--disable-version-check", "--smtp-disable-rdns"]);
  await waitForOutput(child, /\[http\] accessible via/);
  return {
    url: `http://${http}`,
    settings: { DOGEAR_SMTP_URL: `smtp://${smtp}`, DOGEAR_SMTP_FROM: "site@mail.example" },
    stop: () => stopProcess(child, "SIGTERM"),
  };
}

/** It takes only what is signed, and gives a number's messages to a GET. */
async function startSmsHook(): Promise<Service> {
  const secret = randomBytes(32).toString("base64");
  const sent: { to: string; text: string }[] = [];

  async function answer(request: IncomingMessage): Promise<unknown> {
    if (request.method === "GET") return sent.filter(({ to }) => request.url === `/${to}`);
    const headers = request.headers as Record<string, string>;
    const { data } = new Webhook(secret).verify(await text(request), headers) as {
      data: (typeof sent)[0];
    };
    if (data.to === UNDELIVERABLE.phone) throw new Error("No such number.");
    return sent.unshift(data);
  }
  const hook = await serve((request, response) => {
    answer(request).then(
      (body) => response.end(JSON.stringify(body)),
      () => response.writeHead(400).end(),
    );
  });
  return { ...hook, settings: { DOGEAR_SMS_URL: hook.url, DOGEAR_SMS_SECRET: secret } };
}

/**
 * It asks for no password: whoever comes is who their `as` parameter says, as JSON claims. It serves as
 * "acme" by OpenID Connect, as "staff" whose people may always join, and as "plain" by bare OAuth 2.
 */
async function startProvider(): Promise<Service> {
  const issuer = new OAuth2Issuer();
  await issuer.keys.generate("RS256");
  const service = new OAuth2Service(issuer);
  const claimsByCode = new Map<string | null, object>();
  const queryOf = ({ url = "" }: IncomingMessage): URLSearchParams =>
    new URL(url, "http://mock").searchParams;

  service.on("beforeAuthorizeRedirect", ({ url }: { url: URL }, request: IncomingMessage) => {
    const claims = queryOf(request).get("as");
    if (claims) claimsByCode.set(url.searchParams.get("code"), JSON.parse(claims) as object);
    else url.searchParams.set("error", "access_denied");
  });
  service.on(
    "beforeTokenSigning",
    ({ payload }: MutableToken, { body }: { body: { code: string } }) => {
      Object.assign(payload, claimsByCode.get(body.code));
    },
  );
  service.on("beforeUserinfo", (response: MutableResponse, { headers }: IncomingMessage) => {
    const claims = Buffer.from(headers.authorization?.split(".")[1] ?? "", "base64url");
    response.body = JSON.parse(claims.toString()) as Record<string, unknown>;
  });

  const server = await serve(service.requestHandler);
  const url = (issuer.url = server.url);
  const providers = {
    ACME: { NAME: "Acme", ISSUER: url },
    STAFF: { NAME: "Staff", ISSUER: url, ADMITS: "on" },
    PLAIN: {
      AUTHORIZE_URL: `${url}/authorize`,
      TOKEN_URL: `${url}/token`,
      USER_URL: `${url}/userinfo`,
      USER_ID_FIELD: "number",
    },
  };
  const settings = Object.entries(providers).flatMap(([id, fields]) =>
    Object.entries({ CLIENT_ID: "dogear", CLIENT_SECRET: "secret", ...fields }).map(
      ([field, value]) => [`DOGEAR_OAUTH_${id}_${field}`, value] as const,
    ),
  );
  return { ...server, settings: Object.fromEntries(settings) };
}
