import { resolve } from "node:path";
import proxyAddress from "proxy-addr";
import { z } from "zod";
import { httpUrl, parse } from "../validation";
import { readProviders, type ProviderConfig } from "./providers";

export interface S3Config {
  /** The bucket's URL, without a trailing slash. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

export interface Config {
  host: string;
  port: number;
  /** The public origin, without a trailing slash. */
  url: string;
  dataDir: string;
  secret: string | undefined;
  databaseUrl: string | undefined;
  replicaUrls: string[];
  /** Whether the pooler in front of Postgres supports named prepared statements. */
  poolerKeepsStatements: boolean;
  /** A URL, "off", or undefined for the default. */
  redisUrl: string | undefined;
  /** Some nodes of a Redis cluster, used instead of `redisUrl`. */
  redisClusterUrls: string[];
  /** The most bytes of list slices and posts to cache in Redis. */
  redisBudget: number;
  hasRateLimits: boolean;
  /** Who may use the lab. By default it is open only on a demo site. */
  lab: "open" | "admins" | undefined;
  /** The posts of an account with more followers than this are pulled into inboxes, not pushed. */
  pushLimit: number;
  /** Without S3, media is kept in the data folder. */
  s3: S3Config | undefined;
  /** A CDN that fetches `/media/` from this site. */
  mediaOrigin: string | undefined;
  /** The addresses and networks whose X-Forwarded-For is believed. */
  trustedProxies: string[];
  mail: { url: string; from: string } | undefined;
  sms: { url: string; secret: string } | undefined;
  providers: ProviderConfig[];
  /** The push services that may be called even at a private address, or without TLS. */
  webPushOrigins: string[];
  /** The origins whose pages may be fetched for link cards although their address is private. */
  linkCardOrigins: string[];
  /** Origins that an import may fetch from, although their addresses are private. */
  importOrigins: string[];
  /** Where the metrics are served, if anywhere. */
  metrics: { host: string; port: number } | undefined;
  logsRequests: boolean;
  /** How long a process keeps serving after it is told to stop. Meanwhile it reports that it is not ready. */
  drainMs: number;
}

const NOT_A_PORT = "must be a number from 1 to 65535";

const port = z.coerce.number(NOT_A_PORT).int(NOT_A_PORT).min(1, NOT_A_PORT).max(65535, NOT_A_PORT);
const wholeNumber = z.string().regex(/^\d+$/, "must be a whole number").transform(Number);
const onOrOff = z.enum(["on", "off"], 'must be "on" or "off"');
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

const urlsOf = (scheme: RegExp, example: string): z.ZodType<string[]> =>
  list
    .refine(
      (urls) => urls.every((url) => scheme.test(url) && URL.canParse(url)),
      `must be ${example} URLs, with commas between`,
    )
    .default([]);

const POSTGRES_SCHEME = /^postgres(ql)?:\/\//;

const metricsSchema = z
  .object({ DOGEAR_METRICS_PORT: port, DOGEAR_METRICS_HOST: z.string().default("127.0.0.1") })
  .transform((env) => ({ host: env.DOGEAR_METRICS_HOST, port: env.DOGEAR_METRICS_PORT }));

const mailSchema = z
  .object({
    DOGEAR_SMTP_URL: z.url({ protocol: /^smtps?$/, error: "must be an smtp:// or smtps:// URL" }),
    DOGEAR_SMTP_FROM: z.string().regex(/^[^\s<>@,]+@[^\s<>@,]+$/, "must be a bare e-mail address"),
  })
  .transform((env) => ({ url: env.DOGEAR_SMTP_URL, from: env.DOGEAR_SMTP_FROM }));

const smsSchema = z
  .object({
    DOGEAR_SMS_URL: httpUrl,
    DOGEAR_SMS_SECRET: z
      .string()
      .refine(
        (secret) =>
          secret.length >= 32 && z.base64().safeParse(secret.replace(/^whsec_/, "")).success,
        "must be at least 32 characters of base64, as from `openssl rand -base64 32`",
      ),
  })
  .transform((env) => ({ url: env.DOGEAR_SMS_URL, secret: env.DOGEAR_SMS_SECRET }));

const s3Schema = z
  .object({
    DOGEAR_S3_URL: httpUrl,
    DOGEAR_S3_REGION: z.string().default("us-east-1"),
    DOGEAR_S3_KEY_ID: z.string(),
    DOGEAR_S3_SECRET: z.string(),
  })
  .transform((env) => ({
    url: env.DOGEAR_S3_URL.replace(/\/+$/, ""),
    region: env.DOGEAR_S3_REGION,
    accessKeyId: env.DOGEAR_S3_KEY_ID,
    secretAccessKey: env.DOGEAR_S3_SECRET,
  }));

const environmentSchema = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: port.default(3000),
  DOGEAR_URL: httpUrl.optional(),
  DOGEAR_MEDIA_ORIGIN: httpUrl.optional(),
  DOGEAR_DATA: z.string().default(".dogear"),
  DOGEAR_SECRET: z.string().optional(),
  DATABASE_URL: z.string().regex(POSTGRES_SCHEME, "must start with postgres://").optional(),
  DATABASE_REPLICA_URLS: urlsOf(POSTGRES_SCHEME, "postgres://"),
  DOGEAR_POOLER_STATEMENTS: onOrOff.default("off"),
  REDIS_CLUSTER_URLS: urlsOf(/^rediss?:\/\//, "redis://"),
  REDIS_URL: z
    .string()
    .regex(/^(rediss?:\/\/|off$)/, 'must start with redis:// or rediss://, or be "off"')
    .optional(),
  DOGEAR_REDIS_MB: wholeNumber.default(200),
  DOGEAR_RATE_LIMIT: onOrOff.default("on"),
  DOGEAR_LOG_REQUESTS: onOrOff.default("off"),
  DOGEAR_DRAIN_SECONDS: wholeNumber.pipe(z.number().max(600, "must be at most 600")).default(0),
  DOGEAR_TRUSTED_PROXIES: list
    .refine(
      areNetworks,
      "must be IP addresses, CIDR ranges, `loopback` or `uniquelocal`, with commas between",
    )
    .default([]),
  DOGEAR_WEB_PUSH_ORIGINS: urlsOf(/^https?:\/\//, "http(s)"),
  DOGEAR_IMPORT_ORIGINS: urlsOf(/^https?:\/\//, "http(s)"),
  DOGEAR_LINK_CARD_ORIGINS: urlsOf(/^https?:\/\//, "http(s)"),
  DOGEAR_LAB: z.enum(["open", "admins"], 'must be "open" or "admins"').optional(),
  DOGEAR_PUSH_LIMIT: z
    .string()
    .regex(/^(\d+|none)$/, 'must be a whole number, or "none"')
    .transform((limit) => (limit === "none" ? Infinity : Number(limit)))
    .default(10_000),
});

const consistentSchema = environmentSchema
  .refine((env) => env.DATABASE_URL || env.DATABASE_REPLICA_URLS.length === 0, {
    path: ["DATABASE_REPLICA_URLS"],
    error: "needs DATABASE_URL, for their primary",
  })
  .refine((env) => !env.REDIS_URL || env.REDIS_CLUSTER_URLS.length === 0, {
    path: ["REDIS_CLUSTER_URLS"],
    error: "cannot be set beside REDIS_URL",
  });

/** The DOGEAR_* variables that Dogear does not know, which are probably misspelt. */
export function unknownSettings(environment: object = process.env): string[] {
  const grouped = [mailSchema, smsSchema, s3Schema, metricsSchema].map((schema) => schema.in);
  const known = [environmentSchema, ...grouped].flatMap(({ shape }) => Object.keys(shape));
  return Object.keys(environment).filter(
    (name) => /^DOGEAR_(?!OAUTH_|TOKEN$)/.test(name) && !known.includes(name),
  );
}

function areNetworks(networks: string[]): boolean {
  try {
    proxyAddress.compile(networks);
    return true;
  } catch {
    return false;
  }
}

export function readConfig(environment: Record<string, string | undefined> = process.env): Config {
  const given = Object.entries(environment).filter(([, value]) => value !== "");
  const env = parse(consistentSchema, Object.fromEntries(given));
  /** Parses a group of settings that share a prefix. If any of them is set, the whole group must be valid. */
  const group = <T>(prefix: string, schema: z.ZodType<T>): T | undefined =>
    given.some(([name]) => name.startsWith(prefix))
      ? parse(schema, Object.fromEntries(given))
      : undefined;
  const host = env.HOST.includes(":") ? `[${env.HOST}]` : env.HOST;
  return {
    host: env.HOST,
    port: env.PORT,
    url: new URL(env.DOGEAR_URL ?? `http://${host}:${env.PORT}`).origin,
    dataDir: resolve(env.DOGEAR_DATA),
    secret: env.DOGEAR_SECRET,
    databaseUrl: env.DATABASE_URL,
    replicaUrls: env.DATABASE_REPLICA_URLS,
    poolerKeepsStatements: env.DOGEAR_POOLER_STATEMENTS === "on",
    redisUrl: env.REDIS_URL,
    redisClusterUrls: env.REDIS_CLUSTER_URLS,
    redisBudget: env.DOGEAR_REDIS_MB * 1e6,
    hasRateLimits: env.DOGEAR_RATE_LIMIT === "on",
    lab: env.DOGEAR_LAB,
    pushLimit: env.DOGEAR_PUSH_LIMIT,
    trustedProxies: env.DOGEAR_TRUSTED_PROXIES,
    mail: group("DOGEAR_SMTP_", mailSchema),
    sms: group("DOGEAR_SMS_", smsSchema),
    providers: readProviders(given),
    webPushOrigins: env.DOGEAR_WEB_PUSH_ORIGINS.map((url) => new URL(url).origin),
    importOrigins: env.DOGEAR_IMPORT_ORIGINS.map((url) => new URL(url).origin),
    linkCardOrigins: env.DOGEAR_LINK_CARD_ORIGINS.map((url) => new URL(url).origin),
    metrics: group("DOGEAR_METRICS_", metricsSchema),
    logsRequests: env.DOGEAR_LOG_REQUESTS === "on",
    drainMs: 1000 * env.DOGEAR_DRAIN_SECONDS,
    s3: group("DOGEAR_S3_", s3Schema),
    mediaOrigin: env.DOGEAR_MEDIA_ORIGIN && new URL(env.DOGEAR_MEDIA_ORIGIN).origin,
  };
}
