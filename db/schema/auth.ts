// better-auth's tables, and what Dogear adds to them.
import { bigint, boolean, index, integer, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { id, time } from "../columns";

const common = {
  id: text("id").primaryKey(),
  createdAt: time("created_at").notNull().defaultNow(),
  updatedAt: time("updated_at").notNull().defaultNow(),
};

export const authUsers = pgTable("auth_users", {
  ...common,
  name: text("name").notNull(),
  email: text("email").notNull().unique(),
  emailVerified: boolean("email_verified").notNull().default(false),
  image: text("image"),
  phoneNumber: text("phone_number").unique(),
  phoneNumberVerified: boolean("phone_number_verified").default(false),
  locale: text("locale").notNull().default("en"),
  twoFactorEnabled: boolean("two_factor_enabled").notNull().default(false),
});

const ownedByUser = {
  ...common,
  userId: text("user_id")
    .notNull()
    .references(() => authUsers.id, { onDelete: "cascade" }),
};

export const authSessions = pgTable(
  "auth_sessions",
  {
    ...ownedByUser,
    token: text("token").notNull().unique(),
    expiresAt: time("expires_at").notNull(),
    ipAddress: text("ip_address"),
    userAgent: text("user_agent"),
    isFromQr: boolean("is_from_qr").notNull().default(false),
  },
  (table) => [index("auth_sessions_user").on(table.userId)],
);

/** The ways in which a user can sign in. better-auth calls these accounts. */
export const authMethods = pgTable(
  "auth_methods",
  {
    ...ownedByUser,
    providerId: text("provider_id").notNull(),
    accountId: text("provider_account_id").notNull(),
    password: text("password"),
    accessToken: text("access_token"),
    accessTokenExpiresAt: time("access_token_expires_at"),
    refreshToken: text("refresh_token"),
    refreshTokenExpiresAt: time("refresh_token_expires_at"),
    idToken: text("id_token"),
    scope: text("scope"),
  },
  (table) => [
    index("auth_methods_user").on(table.userId),
    uniqueIndex("auth_methods_identity").on(table.providerId, table.accountId),
  ],
);

export const authPasskeys = pgTable(
  "auth_passkeys",
  {
    ...ownedByUser,
    name: text("name"),
    credentialID: text("credential_id").notNull().unique(),
    publicKey: text("public_key").notNull(),
    counter: bigint("counter", { mode: "number" }).notNull(),
    deviceType: text("device_type").notNull(),
    backedUp: boolean("backed_up").notNull(),
    transports: text("transports"),
    aaguid: text("aaguid"),
    usedAt: time("used_at"),
  },
  (table) => [index("auth_passkeys_user").on(table.userId)],
);

/** An authenticator app's secret, and the recovery codes. Both are encrypted. */
export const authSecondFactors = pgTable(
  "auth_second_factors",
  {
    ...ownedByUser,
    secret: text("secret").notNull(),
    backupCodes: text("backup_codes").notNull(),
    /** False until the app's first code has been entered. */
    verified: boolean("verified").notNull(),
    failedVerificationCount: integer("failed_verification_count").notNull().default(0),
    lockedUntil: time("locked_until"),
  },
  (table) => [uniqueIndex("auth_second_factors_user").on(table.userId)],
);

/** Mail about a change to an account's ways to sign in, until it has been sent. */
export const securityMails = pgTable("security_mails", {
  id: id("id").primaryKey(),
  to: text("recipient").notNull(),
  subject: text("subject").notNull(),
  text: text("text").notNull(),
  createdAt: time("created_at").notNull().defaultNow(),
});

export const authVerifications = pgTable(
  "auth_verifications",
  {
    ...common,
    identifier: text("identifier").notNull(),
    value: text("value").notNull(),
    expiresAt: time("expires_at").notNull(),
  },
  (table) => [index("auth_verifications_identifier").on(table.identifier)],
);

export const QR_STATES = ["waiting", "scanned", "confirmed", "denied", "used"] as const;

export const qrCodes = pgTable("qr_codes", {
  code: text("code").primaryKey(),
  state: text("state", { enum: QR_STATES }).notNull().default("waiting"),
  // These three describe the browser that shows the QR code.
  browser: text("browser"),
  system: text("system"),
  address: text("address"),
  /** The session that scanned the code. If that session ends, the code lets nobody in. */
  sessionId: text("session_id"),
  expiresAt: time("expires_at").notNull(),
});
