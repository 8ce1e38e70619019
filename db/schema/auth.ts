// better-auth's tables.
import { boolean, index, pgTable, text } from "drizzle-orm/pg-core";
import { time } from "../columns";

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
  username: text("username").unique(),
  displayUsername: text("display_username"),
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
  (table) => [index("auth_methods_user").on(table.userId)],
);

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
